"""Prints the CPU time of renders through Python, against the command's.

PYTHONPATH=build/site build/python/bin/python -P tools/python/measure.py
"""

import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

import pellucid
from pellucid._commands import PROGRAM

SCENE = pellucid.EXAMPLES / "test_piece.json"
PAIRS = 7

Floats = NDArray[np.float32]


def cpu_seconds(work: Callable[[], object]) -> float:
    """In this process and its children."""

    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = now()
    work()
    return now() - start


def one_render(folder: Path) -> None:
    command = [str(PROGRAM), "render", str(SCENE), "--spp=16", "--threads=1", "--picture-only"]
    command.append(f"--output={folder / 'a.exr'}")

    def in_python() -> None:
        pellucid.forget()
        pellucid.render(SCENE, spp=16, threads=1).save(folder / "b.exr")

    pairs = [
        (
            cpu_seconds(lambda: subprocess.run(command, capture_output=True, check=True)),
            cpu_seconds(in_python),
        )
        for _ in range(PAIRS)
    ]
    ratios = [python / program for program, python in pairs]
    print(
        f"One render: {statistics.median(program for program, _ in pairs):.2f} s by the command; "
        f"Python takes {statistics.median(ratios):.3f} of that "
        f"({min(ratios):.3f} to {max(ratios):.3f} in {PAIRS} pairs)"
    )


def many_renders() -> None:
    scene = pellucid.read_scene(SCENE)
    scene |= {"film": {"width": 8, "height": 8}, "render": {"spp": 2}}
    pellucid.forget()
    first = cpu_seconds(lambda: pellucid.render(scene, threads=1))
    kept = []

    def sweep() -> None:
        for roughness in np.linspace(0, 1, 1000):
            scene["materials"]["piece"]["roughness"] = roughness
            kept.append(pellucid.render(scene, threads=1).report["kept_geometry"])

    rest = cpu_seconds(sweep)
    print(
        f"Small renders: {first:.2f} s for the first, {rest:.2f} s for 1000 more; {sum(kept)} kept"
    )


def own_fake() -> None:
    def plain(cosine: Floats, albedo: Floats, irradiance: Floats, shadow: Floats) -> ArrayLike:
        return np.asarray(albedo * irradiance * shadow * np.maximum(cosine, 0) / np.pi)

    for kind in ("lambert", pellucid.fake(plain).name):
        change = {"/materials/piece/type": kind}
        pellucid.render(SCENE, set=change, spp=1)
        seconds = cpu_seconds(partial(pellucid.render, SCENE, set=change, spp=16, threads=1))
        print(f"{kind}: {seconds:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        one_render(Path(scratch))
    many_renders()
    own_fake()
