"""Runs pellucid, and times its whole process: loading, BVH, field, pilot and output."""

import json
import resource
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from errors import InputError, RenderError
from exr import read_channels
from node import Node
from renderer import Job, Picture
from score import Mask

BAD_INPUT = 2  # pellucid's exit status.


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Pellucid:
    program: str
    overrides: list[str]  # Each is given to its --set.

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        words = [self.program, *map(str, arguments)]
        return subprocess.run(words, capture_output=True, text=True, check=False)

    def version(self) -> str:
        return self.run("--version").stdout.strip()

    @contextmanager
    def rendered(self, scene: Node, job: Job) -> Iterator[tuple[Path, float]]:
        """Gives an EXR file, and the CPU seconds that it took."""
        options = [f"--spp={job.spp}", f"--seed={job.seed}", f"--threads={job.threads}"]
        options += [f"--set={override}" for override in self.overrides]
        with tempfile.TemporaryDirectory() as folder:
            copy, output = Path(folder, "scene.json"), Path(folder, "picture.exr")
            copy.write_text(json.dumps(scene.value))
            before = cpu_seconds_of_children()
            result = self.run("render", copy, "-o", output, *options)
            seconds = cpu_seconds_of_children() - before
            message = result.stderr.replace(str(copy), str(scene.file)).strip()
            if result.returncode == BAD_INPUT:
                raise InputError(message)
            if result.returncode != 0:
                raise RenderError(f"{scene.file}: pellucid exited {result.returncode}: {message}")
            yield output, seconds

    def render(self, scene: Node, job: Job) -> Picture:
        with self.rendered(scene, job) as (file, seconds):
            return Picture(read_channels(file), job.spp, seconds)

    def subject(self, scene: Node, threads: int) -> Mask:
        """The pixels that show a surface, as do all their neighbours."""
        with self.rendered(scene, Job(spp=1, seed=0, threads=threads)) as (file, _):
            covered = np.isfinite(read_channels(file, "Z")[..., 0])
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(covered, 1, "edge"), (3, 3))
        subject = np.asarray(windows.all(axis=(2, 3)))
        if subject.sum() < 2:
            scene["camera"].fail("sees no surface to score; aim it at one, or use a larger film")
        return subject
