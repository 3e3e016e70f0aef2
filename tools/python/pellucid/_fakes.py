"""Materials of one's own."""

import hashlib
import inspect
import math
import os
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from types import CodeType
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pellucid import _core
from pellucid._core import InputError

Shader = Callable[..., ArrayLike]


@dataclass(frozen=True)
class Parameter:
    """A key of a fake: its default, of one number or three, and the bounds of a fit."""

    default: float | Sequence[float]
    low: float = -math.inf
    high: float = math.inf
    _: KW_ONLY
    fitted: bool = True
    text: str = ""


class Fake:
    """A function that is now a material type. It stands wherever a model's name does."""

    def __init__(self, function: Shader, name: str) -> None:
        self.function = function
        self.name = name
        self.parameters: dict[str, Parameter] = {}
        inputs = []
        for key, argument in inspect.signature(function).parameters.items():
            if argument.kind not in (argument.POSITIONAL_OR_KEYWORD, argument.KEYWORD_ONLY):
                raise InputError(
                    f"{name}: arguments are passed by name, which {argument} cannot be"
                )
            if argument.default is argument.empty:
                inputs.append(key)
            elif isinstance(argument.default, Parameter):
                self.parameters[key] = argument.default
            else:
                self.parameters[key] = Parameter(argument.default)
        summary = (inspect.getdoc(function) or "A fake in Python.").splitlines()[0]
        keys = [
            (key, given.text, _numbers(key, given.default), given.low, given.high, given.fitted)
            for key, given in self.parameters.items()
        ]
        code = getattr(inspect.unwrap(function), "__code__", None)
        _core.add_fake(name, summary, _revision(code), inputs, keys, self._shade)

    def __call__(self, *inputs: ArrayLike, **named: ArrayLike) -> ArrayLike:
        """Runs the function, with its parameters' defaults, as for a plot."""
        given = inspect.signature(self.function).bind_partial(*inputs, **named).arguments
        defaults = {key: np.asarray(value.default) for key, value in self.parameters.items()}
        return self.function(**(defaults | given))

    def __repr__(self) -> str:
        return f"<fake {self.name}({', '.join(self.parameters)})>"

    def _shade(self, arguments: dict[str, Any], count: int) -> NDArray[np.float32]:
        result = self.function(**arguments)
        if np.shape(result) not in ((count, 3), (count, 1)):
            found = "None" if result is None else f"the shape {np.shape(result)}"
            raise InputError(
                f"{self.name}: expected a result of the shape ({count}, 3), but found {found}; "
                "keep numbers in columns of (n, 1), as pellucid.dot does"
            )
        return np.broadcast_to(np.asarray(result, np.float32), (count, 3))


def _revision(code: object) -> str:
    """A digest of a function's own steps and constants, wherever it was typed."""
    if isinstance(code, CodeType):
        code = (code.co_code, code.co_names, [_revision(constant) for constant in code.co_consts])
    return hashlib.sha256(repr(code).encode()).hexdigest()[:16]


def _numbers(key: str, default: object) -> list[float]:
    numbers = np.ravel(np.asarray(default))
    if numbers.dtype.kind not in "iuf":
        raise InputError(f'"{key}": expected a default of 1 or 3 numbers, but found {default!r}')
    return [float(number) for number in numbers]


@overload
def fake(function: Shader, /, *, name: str | None = None) -> Fake: ...
@overload
def fake(*, name: str | None = None) -> Callable[[Shader], Fake]: ...
def fake(
    function: Shader | None = None, /, *, name: str | None = None
) -> Fake | Callable[[Shader], Fake]:
    """Makes a vectorised function a material type, in place of any earlier one of its name.

    A sample is one light at one point, and the function gives the radiance of n samples as (n, 3).
    Its arguments with defaults are the material's keys. The others say what it is told:

    (n, 3): position, normal, smooth_normal, albedo, to_viewer, to_light, irradiance
    (n, 2): uv
    (n, 1): cosine, shadow, curvature, thickness, light_depth
    """

    def register(shader: Shader) -> Fake:
        return Fake(shader, name or getattr(shader, "__name__", "").lower())

    return register if function is None else register(function)


def dot(a: ArrayLike, b: ArrayLike) -> NDArray[Any]:
    """Row by row, as a column of (n, 1), which multiplies colours."""
    return np.asarray(np.sum(np.multiply(a, b), axis=-1, keepdims=True))


def load_plugin(file: str | os.PathLike[str]) -> list[str]:
    """Adds the material types of a C++ plugin, and gives their names."""
    return _core.load_plugin(os.fsencode(file))
