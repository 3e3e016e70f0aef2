"""Turns dicts and arrays into the JSON and the files that the C++ side reads."""

import itertools
import json
import logging
import math
import os
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self, TypedDict

import numpy as np
from numpy.typing import NDArray

from pellucid import _core
from pellucid._core import InputError
from pellucid._fakes import Fake

File = str | os.PathLike[str]
Scene = File | Mapping[str, Any]
Progress = Callable[[str, float], object]

LOG = logging.getLogger("pellucid")
EXAMPLES = Path(__file__).parent / "share" / "pellucid" / "examples"

_FILE_KEYS = ("file", "env_map")
# Under any other key, an array of two dimensions is a grey image.
_TABLE_KEYS = ("keyframes", "profile", "values", "weights")
_MESH_KEYS = ("positions", "faces", "normals", "uvs")
_SHORTHANDS = {
    "spp": "/render/spp",
    "seed": "/render/seed",
    "frame": "/frame",
    "exposure": "/film/exposure",
    "tone": "/film/tone",
}


class Options(TypedDict, total=False):
    """What every function that renders a scene takes, as the command's options of these names."""

    set: Mapping[str, Any]
    spp: int | None
    seed: int | None
    frame: float | None
    exposure: float | None
    tone: str | None
    time: float | None
    threads: int | None
    progress: Progress | None


def caller(threads: int | None = None, progress: Progress | None = None) -> _core.Caller:
    if threads is not None and not 1 <= threads <= 4096:
        raise InputError(f"threads: expected a number from 1 to 4096, but found {threads}")
    is_main = threading.current_thread() is threading.main_thread()
    return _core.Caller(LOG.warning, progress, threads or 0, is_main)


class Inputs:
    """The data of one call. It stands for files for as long as this lives."""

    def __init__(self) -> None:
        self.scenes: list[_core.HeldFile] = []
        self.arrays: dict[str, _core.HeldFile] = {}
        self.images: dict[str, object] = {}  # As they were given, by held name.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Frees the scenes' names, which a traceback would otherwise keep taken."""
        self.scenes.clear()

    def file_of(self, scene: Scene, label: str = "scene") -> str:
        if not isinstance(scene, Mapping):
            return os.fspath(scene)
        text = self.json_of(scene)
        # A name is taken while another scene has it, in this call or on another thread.
        names = itertools.chain([label], (f"{label} {n}" for n in itertools.count(2)))
        self.scenes.append(
            next(filter(None, (_core.hold_text(f"<{n}>.json", text) for n in names)))
        )
        return self.scenes[-1].name

    def overrides(self, options: Options) -> list[str]:
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
        if options.get("time") is not None and options.get("spp") is not None:
            raise InputError("give either time or spp")
        shorthands = {pointer: options.get(name) for name, pointer in _SHORTHANDS.items()}
        given = {pointer: value for pointer, value in shorthands.items() if value is not None}
        changes = {**options.get("set", {}), **given}
        return [self.assignment(pointer, value) for pointer, value in changes.items()]

    def assignment(self, pointer: str, value: object) -> str:
        return f"{pointer}={self.json_of(value, pointer)}"

    def json_of(self, value: object, pointer: str = "") -> str:
        return json.dumps(self._plain(value, pointer))

    def image_file(self, image: object, place: str) -> str:
        if isinstance(image, str | os.PathLike):
            return str(os.fspath(image))
        pixels = np.asarray(image)
        if pixels.ndim == 2:
            pixels = pixels[..., np.newaxis]
        if pixels.ndim != 3 or pixels.shape[2] not in (1, 3, 4) or pixels.size == 0:
            raise InputError(
                f"{place}: expected an image of (height, width) or (height, width, 3), "
                f"but found the shape {np.shape(np.asarray(image))}"
            )
        is_display = pixels.dtype == np.uint8
        if not is_display and pixels.dtype.kind not in "fb":
            raise InputError(
                f"{place}: expected an image of floats or uint8, but found {pixels.dtype}; "
                "divide it by the value of white"
            )
        pixels = np.broadcast_to(pixels[..., :3], (*pixels.shape[:2], 3))
        name = self._hold(place, lambda: _core.hold_image(pixels, is_display))
        self.images[name] = image
        return name

    def _hold(self, place: str, hold: Callable[[], _core.HeldFile]) -> str:
        try:
            file = hold()
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        self.arrays[file.name] = file
        return file.name

    def _plain(self, value: object, pointer: str) -> object:
        if pointer.count("/") > 64:
            raise InputError(f"{pointer}: values nest more than 64 deep")
        if isinstance(value, float) and not math.isfinite(value):
            raise InputError(f"{pointer}: expected a finite number, but found {value}")
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, Fake):
            return value.name
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, Mapping):
            is_mesh = value.get("type") == "mesh" and not value.keys().isdisjoint(_MESH_KEYS)
            members = self._with_mesh_file(value, pointer) if is_mesh else value
            return {key: self._plain(item, f"{pointer}/{key}") for key, item in members.items()}
        if isinstance(value, list | tuple):
            return [self._plain(item, f"{pointer}/{i}") for i, item in enumerate(value)]
        if hasattr(value, "__array__") or hasattr(value, "__array_interface__"):
            return self._plain_array(value, pointer)
        raise InputError(f"{pointer}: a scene cannot hold a {type(value).__name__}")

    def _plain_array(self, value: object, pointer: str) -> object:
        key = pointer.rpartition("/")[2]
        if key in _FILE_KEYS:
            return self.image_file(value, pointer)
        array = np.asarray(value)
        if array.ndim < 2 or key in _TABLE_KEYS:
            return self._plain(array.tolist(), pointer)
        return {"type": "image", "file": self.image_file(value, pointer)}

    def _with_mesh_file(self, shape: Mapping[str, Any], pointer: str) -> dict[str, Any]:
        if "file" in shape or "positions" not in shape or "faces" not in shape:
            raise InputError(f'{pointer}: a mesh takes either "positions" and "faces", or a "file"')

        def table(key: str, kinds: str, what: str) -> NDArray[Any]:
            try:
                array = np.asarray(shape[key])
            except ValueError:  # Its rows differ in length.
                array = np.empty(0)
            if array.ndim != 2 or array.dtype.kind not in kinds:
                raise InputError(f"{pointer}/{key}: expected {what} in rows of one length")
            return array

        positions = table("positions", "iuf", "numbers")
        faces = table("faces", "iu", "whole numbers")
        normals, uvs = (
            None if shape.get(key) is None else table(key, "iuf", "numbers")
            for key in ("normals", "uvs")
        )
        file = self._hold(pointer, lambda: _core.hold_mesh(positions, faces, normals, uvs))
        return {key: item for key, item in shape.items() if key not in _MESH_KEYS} | {"file": file}


def with_files(value: Any, replace: Callable[[str], object]) -> Any:  # noqa: ANN401
    """A copy of some JSON, with something else in place of each file's name."""
    if isinstance(value, list):
        return [with_files(item, replace) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: replace(item)
        if key in _FILE_KEYS and isinstance(item, str) and item != "scene"
        else with_files(item, replace)
        for key, item in value.items()
    }


def read_scene(file: File) -> dict[str, Any]:
    """A scene or glTF file as a dict to edit. Its paths are made absolute."""
    folder = Path(file).absolute().parent
    scene = json.loads(_core.read_scene(os.fsencode(file), caller()))
    return dict(with_files(scene, lambda name: str(folder / name.replace("\\", "/"))))
