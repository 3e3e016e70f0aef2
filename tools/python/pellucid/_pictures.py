"""Pictures in memory."""

import json
import os
from dataclasses import dataclass, field
from typing import Any, Unpack

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pellucid import _core
from pellucid._core import InputError
from pellucid._scenes import File, Inputs, Options, Scene, caller

Floats = NDArray[np.float32]

_LAYERS = {
    "rgb": ("R", "G", "B"),
    "variance": ("variance.R", "variance.G", "variance.B"),
    "albedo": ("albedo.R", "albedo.G", "albedo.B"),
    "normal": ("normal.X", "normal.Y", "normal.Z"),
    "depth": ("Z",),
}

# What the last scene's arrays became, which the next is likely to need.
_last_arrays: list[_core.HeldFile] = []


@dataclass(eq=False, repr=False)
class Picture:
    """Arrays of (height, width, 3), from the top left. What is not known is NaN."""

    rgb: Floats
    """Linear Rec. 709 radiance."""
    variance: Floats
    """Of each pixel's mean. One sample cannot give it."""
    albedo: Floats
    normal: Floats
    depth: Floats
    """(height, width), in scene units along the camera's axis. Infinite where there is nothing."""
    header: dict[str, str]
    """As in an EXR: the scene, the seed and the samples."""
    report: dict[str, Any] = field(default_factory=dict)
    """What `pellucid render --json` prints, and `kept_geometry`. Empty if it was read."""

    def save(self, file: File) -> None:
        """Writes an EXR or a PNG, as the command would."""
        _core.write_picture(
            os.fsencode(file), lambda is_exr: self._exr() if is_exr else self._repr_png_()
        )

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.rgb, dtype) if copy else np.asarray(self.rgb, dtype)

    def __repr__(self) -> str:
        height, width, _ = self.rgb.shape
        return f"<Picture of {width} x {height}, {self.header.get('pellucid.spp', 'unknown')} spp>"

    def _repr_png_(self) -> bytes:
        film = json.loads(self.header.get("pellucid.scene", "{}")).get("film", {})
        return _core.encode_png(self.rgb, json.dumps(film))

    def _exr(self) -> bytes:
        channels: dict[str, Floats] = {}
        for layer, names in _LAYERS.items():
            values = np.atleast_3d(getattr(self, layer))
            if not np.isnan(values).all():
                channels |= {name: values[..., i] for i, name in enumerate(names)}
        return _core.encode_exr(channels, self.header)


def _picture_of(channels: dict[str, Floats], header: dict[str, str]) -> Picture:
    unknown = np.full_like(channels["R"], np.nan)
    rgb, variance, albedo, normal, depth = (
        np.stack([channels.get(name, unknown) for name in names], axis=-1)
        for names in _LAYERS.values()
    )
    return Picture(rgb, variance, albedo, normal, depth[..., 0], header)


def render(scene: Scene, *, candidate: str | None = None, **options: Unpack[Options]) -> Picture:
    """Renders a scene: a dict, or a JSON or glTF file.

    If only its "materials" or "render" differ from the last one's, the rest is not built again.
    """
    seconds = options.get("time")
    if seconds is not None and not 0 < seconds < 1e9:
        raise InputError(f"time: expected a number above 0 and below 1e9, but found {seconds}")
    with Inputs() as inputs:
        channels, header, report, is_kept = _core.render(
            os.fsencode(inputs.file_of(scene)),
            inputs.overrides(options),
            seconds,
            candidate,
            caller(options.get("threads"), options.get("progress")),
        )
    _last_arrays[:] = inputs.arrays.values()
    picture = _picture_of(channels, header)
    picture.report = json.loads(report) | {"kept_geometry": is_kept}
    return picture


def forget() -> None:
    """Frees what `render` keeps of the last scene."""
    _last_arrays.clear()
    _core.forget_scenes()


def read_picture(file: File) -> Picture:
    """Reads an EXR that pellucid wrote."""
    channels, header = _core.read_exr(os.fsencode(file))
    if not channels.keys() >= set(_LAYERS["rgb"]):
        raise InputError(f"{file}: expected the channels R, G and B, but found {sorted(channels)}")
    return _picture_of(channels, header)
