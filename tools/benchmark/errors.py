"""The two ways in which the benchmark stops early."""


class InputError(Exception):
    """Something given cannot be used. The text says where, what, and what would work."""


class RenderError(Exception):
    """A renderer failed."""
