"""Runs a peer in a process of its own, since each brings its own Embree and its own threads."""

import importlib
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from typing import cast

from errors import RenderError
from renderer import Choice, Job, Picture, Settings
from scene import Scene

PEERS = ("mitsuba", "cycles")  # Each has a module NAME_peer, with the three functions used below.


def prepare_process(threads: int) -> None:
    # Given a spare core, Cycles spins a thread on it: one thread then takes twice the CPU time.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-threads:])
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Their logs would land in the report.


def call_in_process(name: str, function: str, *arguments: object) -> object:
    return getattr(importlib.import_module(f"{name}_peer"), function)(*arguments)


class Peer:
    def __init__(self, name: str, threads: int) -> None:
        self.name = name
        context = multiprocessing.get_context("spawn")
        self.process = ProcessPoolExecutor(1, context, prepare_process, (threads,))
        self.version = str(self.call("version"))

    def call(self, function: str, *arguments: object) -> object:
        try:
            return self.process.submit(call_in_process, self.name, function, *arguments).result()
        except (ImportError, RuntimeError) as error:
            raise RenderError(f"{self.name} failed: {error}") from error

    def choices(self, scene: Scene) -> list[Choice] | None:
        """None if the peer has nothing like the scene's materials."""
        return cast(list[Choice] | None, self.call("choices", scene))

    def render(self, scene: Scene, settings: Settings, job: Job) -> Picture:
        return cast(Picture, self.call("render", scene, settings, job))
