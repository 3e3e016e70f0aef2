"""The benchmark's scenes, in groups that each have a target."""

from dataclasses import dataclass
from pathlib import Path

from errors import InputError

SCENES = Path(__file__).resolve().parent / "scenes"


@dataclass(frozen=True)
class Group:
    title: str
    scenes: str  # Their names, separated by spaces.
    tolerance: float = 0.01  # Of the subject's mean, in each channel.
    least_ratio: float | None = None  # The target for each scene.
    mean_ratio: float | None = None  # The target for their geometric mean.
    peers_may_fail: bool = False


GROUPS = [
    Group(
        "Same physics",
        "spot_marble spot_skin1 spot_marble_bare spot_skin1_bare head lucy_milk hand spot_forward",
        least_ratio=5,
        mean_ratio=15,
    ),
    # In these two, Cycles treats a body as plain diffuse the second time that a path meets it. Its
    # walk also enters by rough refraction, fits its coefficients to a colour, and has a cap: its
    # blue is 5% darker. Its Burley is within 1%.
    Group("Against Cycles' random-walk shader", "head_diffuse_boundary", 0.06, least_ratio=4),
    Group("Against Cycles' Burley", "head_burley", 0.02, least_ratio=2),
    Group("No medium", "diffuse_and_glass", least_ratio=2),
    Group("A sun behind a smooth boundary", "spot_sun", peers_may_fail=True),
]
OTHERS = Group("Other scenes", "")
NAMES = [name for group in GROUPS for name in group.scenes.split()]


@dataclass(frozen=True)
class Entry:
    name: str
    file: Path
    group: Group


def find_entry(word: str) -> Entry:
    """`word` is the name of one of the benchmark's scenes, or the path of any."""
    for group in GROUPS:
        if word in group.scenes.split():
            return Entry(word, SCENES / f"{word}.json", group)
    if not Path(word).is_file():
        raise InputError(f"{word}: is not a file, nor one of {', '.join(NAMES)}")
    return Entry(word, Path(word), OTHERS)
