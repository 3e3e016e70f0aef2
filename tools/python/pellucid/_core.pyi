from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]
_Channels = dict[str, _Floats]

version: str

class InputError(ValueError): ...

class Caller:
    def __init__(
        self,
        tell: Callable[[str], object],
        progress: Callable[[str, float], object] | None,
        threads: int,
        gets_signals: bool,
        /,
    ) -> None: ...

class HeldFile:
    @property
    def name(self) -> str: ...

def run_command(
    name: str, arguments: Sequence[bytes], caller: Caller, /
) -> tuple[str, str, str]: ...
def hold_text(name: str, text: str, /) -> HeldFile | None: ...
def hold_image(pixels: NDArray[Any], is_display: bool, /) -> HeldFile: ...
def hold_mesh(
    positions: NDArray[Any],
    faces: NDArray[Any],
    normals: NDArray[Any] | None,
    uvs: NDArray[Any] | None,
    /,
) -> HeldFile: ...
def save_held_image(image: HeldFile, file: bytes, /) -> None: ...
def read_scene(file: bytes, caller: Caller, /) -> str: ...
def render(
    file: bytes,
    overrides: Sequence[str],
    seconds: float | None,
    candidate: str | None,
    caller: Caller,
    /,
) -> tuple[_Channels, dict[str, str], str, bool]: ...
def forget_scenes() -> None: ...
def read_exr(file: bytes, /) -> tuple[_Channels, dict[str, str]]: ...
def encode_exr(channels: _Channels, header: Mapping[str, str], /) -> bytes: ...
def encode_png(rgb: _Floats, film: str, /) -> bytes: ...
def write_picture(file: bytes, encode: Callable[[bool], bytes], /) -> None: ...
def add_fake(
    name: str,
    summary: str,
    revision: str,
    inputs: Sequence[str],
    keys: Sequence[tuple[str, str, list[float], float, float, bool]],
    shade: Callable[[dict[str, Any], int], _Floats],
    /,
) -> None: ...
def load_plugin(file: bytes, /) -> list[str]: ...
