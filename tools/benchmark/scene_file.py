"""Finds the files that a scene names, and fits its film to the size asked for."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from node import Node, read_json
from suite import SCENES

# The benchmark's scenes name their assets by this path, so that `pellucid render` finds them too.
ASSETS_FROM_SCENES = Path("../../../../shared/assets")
USUAL_ASSETS = (SCENES / ASSETS_FROM_SCENES).resolve()


def file_holders(node: Node) -> Iterator[Node]:
    if isinstance(node.value, list):
        for item in node.items():
            yield from file_holders(item)
    elif isinstance(node.value, dict):
        if isinstance(node.value.get("file"), str):
            yield node
        for key in node.members():
            yield from file_holders(node[key])


def locate(file: Node, assets: Path) -> Path:
    path = Path(file.text())
    is_asset = path.is_relative_to(ASSETS_FROM_SCENES)
    path = assets / path.relative_to(ASSETS_FROM_SCENES) if is_asset else file.file.parent / path
    if not path.is_file():
        hint = "; name the folder that holds the assets with --assets" if is_asset else ""
        file.fail(f"there is no file {path}{hint}")
    return path.resolve()


def film_size(root: Node) -> tuple[int, int]:
    film = root.get("film", {})
    width, height = film.get("width", 512).number(), film.get("height", 512).number()
    if min(width, height) < 1:
        film.refuse("a width and a height of at least 1")
    return int(width), int(height)


def load_scene(file: Path, assets: Path, new_width: int | None) -> Node:
    """Every path in the result is absolute."""
    root = read_json(file)
    for holder in file_holders(root):
        holder.value["file"] = str(locate(holder["file"], assets))
    if new_width:
        width, height = film_size(root)
        size = {"width": new_width, "height": max(1, round(height * new_width / width))}
        root.value["film"] = root.get("film", {}).members() | size
    return root


def in_furnace(root: Node) -> Node | None:
    """The same scene under an even white sky, or None if that is its light already."""
    lit = root.members() | {"lights": [{"type": "environment", "radiance": 1}]}
    return None if lit == root.value else Node(lit, root.file)


def fingerprint(root: Node) -> str:
    """Changes with the picture, but not with how it is sampled or where its files are kept."""
    text = json.dumps(root.members() | {"render": None}, sort_keys=True)
    for holder in file_holders(root):
        path = holder["file"].text()
        text = text.replace(json.dumps(path), hashlib.sha256(Path(path).read_bytes()).hexdigest())
    return hashlib.sha256(text.encode()).hexdigest()[:16]
