"""Reads and writes the EXR files that pass between the renderers and the benchmark."""

from pathlib import Path

import numpy as np
import OpenEXR

from scene import Array


def read_channels(file: Path, names: str = "RGB") -> Array:
    """Each letter names a channel. They come back along the last axis."""
    with OpenEXR.File(str(file), separate_channels=True) as image:
        return np.dstack([image.channels()[name].pixels for name in names]).astype(np.float64)


def write_rgb(file: Path, pixels: Array) -> None:
    with OpenEXR.File({}, {"RGB": np.ascontiguousarray(pixels, np.float32)}) as image:
        image.write(str(file))
