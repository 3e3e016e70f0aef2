"""What was measured on each scene, and the JSON file that keeps it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from errors import InputError
from node import read_json
from renderer import Settings
from score import Score

OURS = "pellucid"


@dataclass(frozen=True)
class Run:
    """One renderer's work on one scene."""

    score: Score
    furnace: Score | None  # Of brief renders under an even sky, unless the scene has just that.
    settings: Settings
    version: str
    machine: str
    fingerprint: str  # Of the scene.


Runs = dict[str, Run]  # By renderer.
Results = dict[str, Runs]  # By scene.


def read_run(fields: dict[str, Any]) -> Run:
    score, furnace = fields.pop("score"), fields.pop("furnace", None)
    return Run(Score(**score), Score(**furnace) if furnace else None, **fields)


def read_results(file: Path) -> Results:
    try:
        return {
            scene: {name: read_run(run) for name, run in by.items()}
            for scene, by in read_json(file).members().items()
        }
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError(f"{file}: was not written by --save") from error


def add_results(file: Path, new: Results) -> None:
    """Keeps what the file holds of other scenes and other renderers."""
    results = read_results(file) if file.exists() else {}
    for scene, runs in new.items():
        results[scene] = results.get(scene, {}) | runs
    draft = file.with_name(f"{file.name}.part")
    draft.write_text(json.dumps(results, default=asdict, indent=1) + "\n")
    draft.replace(file)
