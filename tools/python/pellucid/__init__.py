"""Renders translucent materials, and scores their fakes against the truth."""

from pellucid._commands import (
    CheckError,
    check,
    compare,
    diff,
    export,
    fit,
    merge,
    profile,
    render_to_file,
    submit,
    types,
)
from pellucid._core import InputError
from pellucid._core import version as __version__
from pellucid._fakes import Fake, Parameter, dot, fake, load_plugin
from pellucid._pictures import Picture, forget, read_picture, render
from pellucid._reports import Comparison, Fit, Profile, Report
from pellucid._scenes import EXAMPLES, read_scene

__all__ = [
    "EXAMPLES",
    "CheckError",
    "Comparison",
    "Fake",
    "Fit",
    "InputError",
    "Parameter",
    "Picture",
    "Profile",
    "Report",
    "__version__",
    "check",
    "compare",
    "diff",
    "dot",
    "export",
    "fake",
    "fit",
    "forget",
    "load_plugin",
    "merge",
    "profile",
    "read_picture",
    "read_scene",
    "render",
    "render_to_file",
    "submit",
    "types",
]
