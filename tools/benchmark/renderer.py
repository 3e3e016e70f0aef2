"""What every renderer is asked, and what it answers."""

from dataclasses import dataclass
from typing import Any

from scene import Array

Settings = dict[str, Any]  # A peer's own, by name.


@dataclass(frozen=True)
class Choice:
    """A setting of a peer, with the values worth trying. The likeliest to win is first."""

    name: str
    values: list[Any]
    changes_noise: bool = True  # If not, time alone decides, which a short trial measures better.


@dataclass(frozen=True)
class Job:
    spp: int
    seed: int
    threads: int


@dataclass(frozen=True)
class Picture:
    pixels: Array  # Rows from the top, columns, RGB.
    spp: int  # A sampler may round the job's up.
    seconds: float  # Of CPU time, over all threads.
