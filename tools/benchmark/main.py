"""Compares pellucid's cost with that of Mitsuba 3 and Cycles, and prints Markdown.

Cost is per-pixel variance times CPU seconds, so it is in proportion to the time that a given level
of noise takes. Exit status: 0 when done, 2 for bad input, and 1 if a renderer fails or no peer
agrees with pellucid's mean on some scene.
"""

import argparse
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from errors import InputError, RenderError
from measure import Contest, Stage, Task, tell
from node import Node
from peer import PEERS, Peer
from pellucid import Pellucid
from renderer import Job
from report import Outcome, write_report
from results import OURS, Results, Runs, add_results, read_results
from scene_file import USUAL_ASSETS, fingerprint, in_furnace, load_scene
from score import score_pictures
from suite import NAMES, Entry, find_entry
from translate import translate
from trial import TRIAL_SEEDS, Budget

USUAL_PROGRAM = Path(__file__).resolve().parents[2] / "build/pellucid"
ROUGH_SPP = 8


def at_least(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"give a whole number, at least {least}")
        return int(text)

    return parse


def render_override(text: str) -> str:
    if not text.startswith("/render/") or "=" not in text:
        raise argparse.ArgumentTypeError("give /render/KEY=VALUE; the peers would miss any other")
    return text


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run benchmark", description=__doc__)

    def add(
        flag: str, metavar: str, kind: Callable[[str], object], default: object, text: str
    ) -> None:
        shown = "" if default is None else " (default: %(default)s)"
        parser.add_argument(flag, metavar=metavar, type=kind, default=default, help=text + shown)

    scenes = f"a scene's path, or any of these (default: them all): {', '.join(NAMES)}"
    parser.add_argument("scenes", nargs="*", default=NAMES, metavar="SCENE", help=scenes)
    add("--assets", "FOLDER", Path, USUAL_ASSETS, "holds env/, head/ and meshes/")
    add("--spp", "N", at_least(1), 256, "samples per pixel")
    add("--seeds", "N", at_least(2), 4, "renders by each renderer")
    add("--threads", "N", at_least(1), len(os.sched_getaffinity(0)), "for each render")
    add("--width", "N", at_least(8), None, "of the film, in place of the scene's")
    add("--peer-seconds", "N", at_least(1), 12, "halve a peer's samples to fit this CPU time")
    add("--pellucid", "PROGRAM", str, str(USUAL_PROGRAM), "the build to measure")
    add("--save", "FILE", Path, None, "add the scores to this JSON file, scene by scene")
    add("--peers-from", "FILE", Path, None, "take the peers' scores from such a file")
    add("--pictures", "FOLDER", Path, None, "keep every render here, as an EXR")
    only = "run just this renderer; may be repeated"
    parser.add_argument("--only", action="append", choices=[OURS, *PEERS], help=only)
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        type=render_override,
        metavar="/render/KEY=VALUE",
        help="change how pellucid samples; may be repeated",
    )
    options = parser.parse_args()
    options.only = options.only or ([OURS] if options.peers_from else [OURS, *PEERS])
    if shutil.which(options.pellucid) is None:
        parser.error(f"there is no program {options.pellucid}; ./run build makes it")
    return options


def saved_peers(saved: Results, task: Task) -> Runs:
    scene, runs = fingerprint(task.stage.document), saved.get(task.entry.name, {})
    peers = {name: runs[name] for name in PEERS if name in runs and runs[name].fingerprint == scene}
    if not peers:
        tell(task, "no peer's score was saved for the scene as it is now, at this size")
    return peers


def prepare(entry: Entry, pellucid: Pellucid, options: argparse.Namespace) -> Task:
    def stage(document: Node) -> Stage:
        return Stage(document, translate(document) if set(PEERS) & set(options.only) else None)

    document = load_scene(entry.file, options.assets, options.width)
    subject = pellucid.subject(document, options.threads)  # This also checks the scene's values.
    furnace = in_furnace(document)
    rough = [pellucid.render(document, Job(ROUGH_SPP, s, options.threads)) for s in TRIAL_SEEDS]
    return Task(
        entry,
        stage(document),
        stage(furnace) if furnace else None,
        subject,
        score_pictures(rough, subject),
    )


def benchmark(options: argparse.Namespace) -> list[Outcome]:
    pellucid = Pellucid(options.pellucid, options.set)
    peer_names = [name for name in PEERS if name in options.only]

    # Whatever will be refused is refused here, before minutes have been spent.
    saved = read_results(options.peers_from) if options.peers_from else None
    tasks = [prepare(find_entry(word), pellucid, options) for word in dict.fromkeys(options.scenes)]
    if options.pictures:
        options.pictures.mkdir(parents=True, exist_ok=True)
    if options.save:
        add_results(options.save, {})

    contest = Contest(
        pellucid if OURS in options.only else None,
        [Peer(name, options.threads) for name in peer_names],
        Budget(options.spp, options.peer_seconds, options.threads),
        options.seeds,
        options.pictures,
    )
    outcomes = []
    for task in tasks:
        runs = contest.measure(task)
        if saved is not None:
            runs |= {
                name: run for name, run in saved_peers(saved, task).items() if name not in runs
            }
        if options.save:
            add_results(options.save, {task.entry.name: runs})
        outcomes.append(Outcome(task.entry, runs))
    return outcomes


def main() -> int:
    try:
        outcomes = benchmark(parse_options())
    except (InputError, OSError, RenderError) as error:
        print(error, file=sys.stderr)
        return 1 if isinstance(error, RenderError) else 2
    print(write_report(outcomes))
    return 1 if any(outcome.is_suspect for outcome in outcomes) else 0


if __name__ == "__main__":
    sys.exit(main())
