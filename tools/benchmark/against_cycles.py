#!/usr/bin/python3
"""Renders scenes with pellucid and with Cycles, using the same physics, and compares their cost.

Cost is per-pixel variance times CPU seconds, so it is in proportion to the time that a given level
of noise takes. Exit status: 0 if the means agree, 2 for bad input, 1 otherwise.
"""

import argparse
import os
import platform
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import OpenImageIO
from numpy.typing import NDArray
from shared_physics import SceneError, read_scene

MEAN_TOLERANCE = 0.005  # Relative, in each channel.

Array = NDArray[np.float64]


class RenderError(Exception):
    """A renderer failed."""


@dataclass(frozen=True)
class Job:
    scene: Path
    output: Path
    spp: int
    seed: int
    threads: int


@dataclass(frozen=True)
class Renderer:
    name: str
    program: str
    render: Callable[[str, Job], float]  # Given the program; returns CPU seconds.


@dataclass(frozen=True)
class Score:
    mean: Array  # RGB
    variance: float  # Of one render: across seeds, averaged over pixels and channels.
    seconds: float  # CPU time of one render.

    @property
    def cost(self) -> float:
        return self.variance * self.seconds


def run(*command: object) -> str:
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise RenderError(f"{' '.join(words)} failed:\n{result.stdout[-2000:]}{result.stderr}")
    return result.stdout


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def render_with_pellucid(program: str, job: Job) -> float:
    """Times the whole process, from loading the scene to writing the picture."""
    options = ["--spp", job.spp, "--seed", job.seed, "--threads", job.threads]
    before = cpu_seconds_of_children()
    run(program, "render", job.scene, "-o", job.output, *options)
    return cpu_seconds_of_children() - before


def render_with_cycles(program: str, job: Job) -> float:
    """Times the render call alone, without Blender's start-up or the import of the mesh."""
    script = Path(__file__).with_name("cycles_scene.py")
    seconds_file = job.output.with_suffix(".seconds")
    options = ["--background", "--factory-startup", "--python-exit-code", 1, "--python", script]
    arguments = [job.scene, job.output, seconds_file, job.spp, job.seed, job.threads]
    run(program, *options, "--", *arguments)
    return float(seconds_file.read_text())


def read_rgb(path: Path) -> Array:
    image = OpenImageIO.ImageBuf(str(path))
    names = image.spec().channelnames
    if not {"R", "G", "B"} <= set(names):
        raise RenderError(f"{path}: the renderer wrote no R, G and B channels")
    pixels = np.asarray(image.get_pixels(OpenImageIO.FLOAT), dtype=np.float64)
    return pixels[..., [names.index(name) for name in "RGB"]]


def measure(scene: Path, renderers: list[Renderer], options: argparse.Namespace) -> list[Score]:
    """The renderers take turns, so that a change in the machine's load falls on both."""
    pictures: dict[Renderer, list[Array]] = {renderer: [] for renderer in renderers}
    seconds = dict.fromkeys(renderers, 0.0)
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(1, options.seeds + 1):
            for renderer in renderers:
                print(f"{scene.name}: {renderer.name}, seed {seed}", file=sys.stderr)
                output = Path(folder, f"{renderer.name}-{seed}.exr")
                job = Job(scene.resolve(), output, options.spp, seed, options.threads)
                seconds[renderer] += renderer.render(renderer.program, job)
                pictures[renderer].append(read_rgb(output))
    return [
        Score(
            mean=np.asarray(np.mean(pictures[renderer], axis=(0, 1, 2))),
            variance=float(np.var(pictures[renderer], axis=0, ddof=1).mean()),
            seconds=seconds[renderer] / options.seeds,
        )
        for renderer in renderers
    ]


def print_table(scene: Path, renderers: list[Renderer], scores: list[Score]) -> None:
    print(f"\n{scene.name}")
    print(f"  {'':10}{'mean RGB':22}{'variance':>10}{'CPU s':>9}{'cost':>11}")
    for renderer, score in zip(renderers, scores, strict=True):
        mean = " ".join(f"{channel:.4f}" for channel in score.mean)
        figures = f"{score.variance:10.3e}{score.seconds:9.2f}{score.cost:11.3e}"
        print(f"  {renderer.name:10}{mean:22}{figures}", flush=True)


def compare(cycles: Score, pellucid: Score) -> bool:
    """Prints the ratio of costs, and returns whether the means agree."""
    gap = np.max(np.abs(pellucid.mean - cycles.mean) / np.maximum(cycles.mean, 1e-12))
    agree = bool(gap <= MEAN_TOLERANCE)
    if pellucid.cost > 0:
        print(f"  cost ratio, cycles / pellucid: {cycles.cost / pellucid.cost:.2f}")
    verdict = "within" if agree else "OUTSIDE"
    print(f"  the means differ by {gap:.3%}, {verdict} the limit of {MEAN_TOLERANCE:.1%}")
    return agree


def cpu_model() -> str:
    match = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return match[1] if match else platform.machine()


def version_of(renderer: Renderer) -> str:
    try:
        return run(renderer.program, "--version").strip().partition("\n")[0]
    except RenderError:
        return "version unknown"


def parse_options() -> tuple[argparse.Namespace, list[Renderer]]:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    cores = len(os.sched_getaffinity(0))
    parser.add_argument("scenes", nargs="+", type=Path, metavar="SCENE.json")
    parser.add_argument("--spp", type=int, default=256, help="samples per pixel")
    parser.add_argument("--seeds", type=int, default=4, help="renders by each renderer")
    parser.add_argument("--threads", type=int, default=cores, help="threads for each render")
    parser.add_argument("--pellucid", default="build/pellucid", metavar="PATH", help="the program")
    parser.add_argument("--only", choices=["cycles", "pellucid"], help="run one renderer alone")
    options = parser.parse_args()
    if options.seeds < 2:
        parser.error("--seeds must be at least 2 to give a variance")
    if min(options.spp, options.threads) < 1:
        parser.error("--spp and --threads must be at least 1")

    both = [
        Renderer("cycles", "blender", render_with_cycles),
        Renderer("pellucid", options.pellucid, render_with_pellucid),
    ]
    renderers = [renderer for renderer in both if options.only in (None, renderer.name)]
    for renderer in renderers:
        if shutil.which(renderer.program) is None:
            parser.error(f"there is no program {renderer.program}; ./run benchmark provides it")
    return options, renderers


def benchmark(options: argparse.Namespace, renderers: list[Renderer]) -> bool:
    """Returns whether the renderers agree on every scene."""
    if options.only != "pellucid":
        for scene in options.scenes:
            read_scene(scene)  # Refuses a scene before any time is spent on the others.

    for renderer in renderers:
        print(f"{renderer.name}: {version_of(renderer)}")
    print(f"{cpu_model()}; {options.threads} threads, {options.seeds} seeds, {options.spp} spp")

    all_agree = True
    for scene in options.scenes:
        scores = measure(scene, renderers, options)
        print_table(scene, renderers, scores)
        if options.only is None:
            all_agree &= compare(*scores)
    return all_agree


def main() -> int:
    try:
        return 0 if benchmark(*parse_options()) else 1
    except (SceneError, RenderError) as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, SceneError) else 1


if __name__ == "__main__":
    sys.exit(main())
