"""Renders one scene with each renderer in turn, and scores the pictures."""

import platform
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from exr import write_rgb
from node import Node
from peer import Peer
from pellucid import Pellucid
from renderer import Job, Picture, Settings
from results import OURS, Run, Runs
from scene import Scene
from scene_file import fingerprint
from score import Mask, Score, score_pictures, worst_gap
from suite import Entry
from trial import Budget, run_trial

FURNACE_SEEDS = (1, 2)
FURNACE_THRIFT = 8  # A render in the furnace has this many times fewer samples.


@dataclass(frozen=True)
class Stage:
    """A scene in the forms that the renderers take."""

    document: Node
    translation: Scene | None  # Only if a peer is to run.


@dataclass(frozen=True)
class Task:
    entry: Entry
    stage: Stage
    # Under small lights a peer's mean can be too noisy to check within 1%. The same bodies in a
    # white furnace soon show whether it has the same physics.
    furnace: Stage | None
    subject: Mask
    rough_score: Score  # Of pellucid, from a few samples, for the peers' trials to agree with.


@dataclass(frozen=True)
class Contender:
    name: str
    version: str
    render: Callable[[Stage, Job], Picture]
    settings: Settings
    spp: int
    pictures: list[Picture] = field(default_factory=list)


def describe_machine(threads: int) -> str:
    match = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    model = match[1] if match else platform.machine()
    return f"{threads} thread{'s' if threads > 1 else ''} of {model}"


def tell(task: Task, news: str) -> None:
    print(f"{task.entry.name}: {news}", file=sys.stderr)


@dataclass(frozen=True)
class Contest:
    pellucid: Pellucid | None
    peers: list[Peer]
    budget: Budget
    seeds: int
    pictures: Path | None  # The folder to keep them in.

    def enter_pellucid(self, pellucid: Pellucid) -> Contender:
        def render(stage: Stage, job: Job) -> Picture:
            return pellucid.render(stage.document, job)

        overrides = dict(override.split("=", 1) for override in pellucid.overrides)
        return Contender(OURS, pellucid.version(), render, overrides, self.budget.spp)

    def enter_peer(self, peer: Peer, task: Task) -> Contender | None:
        def agrees(score: Score) -> bool:
            return worst_gap(score, task.rough_score).is_within(task.entry.group.tolerance)

        def render(stage: Stage, settings: Settings, job: Job) -> Picture:
            assert stage.translation
            return peer.render(stage.translation, settings, job)

        assert task.stage.translation
        choices = peer.choices(task.stage.translation)
        if choices is None:
            return None
        tell(task, f"{peer.name}, trying its settings")
        best, spp = run_trial(
            partial(render, task.stage), choices, task.subject, self.budget, agrees
        )
        return Contender(peer.name, peer.version, lambda s, job: render(s, best, job), best, spp)

    def score_furnace(self, contender: Contender, task: Task) -> Score | None:
        if task.furnace is None:
            return None
        spp = max(2, contender.spp // FURNACE_THRIFT)
        jobs = [Job(spp, seed, self.budget.threads) for seed in FURNACE_SEEDS]
        return score_pictures([contender.render(task.furnace, job) for job in jobs], task.subject)

    def measure(self, task: Task) -> Runs:
        """The renderers take turns, so that a change in the machine's load falls on them all."""
        contenders = [self.enter_pellucid(self.pellucid)] if self.pellucid else []
        contenders += filter(None, (self.enter_peer(peer, task) for peer in self.peers))
        for seed in range(1, self.seeds + 1):
            for contender in contenders:
                picture = contender.render(
                    task.stage, Job(contender.spp, seed, self.budget.threads)
                )
                tell(task, f"{contender.name}, seed {seed}: {picture.seconds:.1f} s")
                contender.pictures.append(picture)
                if self.pictures:
                    name = f"{task.entry.file.stem}-{contender.name}-{seed}.exr"
                    write_rgb(self.pictures / name, picture.pixels)
        return {
            contender.name: Run(
                score=score_pictures(contender.pictures, task.subject),
                furnace=self.score_furnace(contender, task),
                settings=contender.settings,
                version=contender.version,
                machine=describe_machine(self.budget.threads),
                fingerprint=fingerprint(task.stage.document),
            )
            for contender in contenders
        }
