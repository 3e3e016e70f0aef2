"""JSON that knows its own place in a file, so that a refusal can say where."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from errors import InputError
from scene import Array


@dataclass(frozen=True)
class Node:
    value: Any
    file: Path
    place: str = ""  # A JSON pointer.

    def fail(self, cause: str) -> NoReturn:
        raise InputError(f"{self.file}: {self.place or '/'}: {cause}")

    def refuse(self, wanted: str) -> NoReturn:
        self.fail(f"cannot translate {json.dumps(self.value)}; give {wanted}")

    def members(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            self.refuse("an object")
        return self.value

    def __contains__(self, key: str) -> bool:
        return key in self.members()

    def __getitem__(self, key: str) -> "Node":
        child = self.get(key, None)
        if key not in self:
            child.fail("is missing; the benchmark needs it stated")
        return child

    def get(self, key: str, default: object) -> "Node":
        return Node(self.members().get(key, default), self.file, f"{self.place}/{key}")

    def allow(self, keys: str) -> None:
        """Refuses any key but these, which are separated by spaces."""
        for key in self.members():
            if key not in keys.split():
                self[key].fail(f"cannot be translated; use only {', '.join(keys.split())}")

    def items(self) -> list["Node"]:
        if not isinstance(self.value, list):
            self.refuse("a list")
        return [Node(item, self.file, f"{self.place}/{i}") for i, item in enumerate(self.value)]

    def require(self, *choices: object, because: str = "") -> None:
        if self.value not in choices:
            wanted = " or ".join(json.dumps(choice) for choice in choices)
            self.refuse(f"{wanted}, because {because}" if because else wanted)

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.refuse("text")
        return self.value

    def number(self) -> float:
        if isinstance(self.value, bool) or not isinstance(self.value, int | float):
            self.refuse("a number")
        return float(self.value)

    def numbers(self, count: int = 3) -> Array:
        """Reads that many numbers, or one that stands for them all."""
        items = self.items() if isinstance(self.value, list) else [self] * count
        if len(items) != count:
            self.refuse(f"1 or {count} numbers")
        return np.array([item.number() for item in items])

    def direction(self) -> Array:
        vector = self.numbers()
        if not vector.any():
            self.refuse("a direction that has a length")
        return vector / float(np.linalg.norm(vector))


def without_comments(text: str) -> str:
    # Strings are matched first, and kept, so that a "//" in a path survives.
    pattern = r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/'
    return re.sub(pattern, lambda m: m[1] or re.sub(".", " ", m[0]), text, flags=re.DOTALL)


def read_json(file: Path) -> Node:
    try:
        return Node(json.loads(without_comments(file.read_text("utf-8-sig"))), file)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    except ValueError as error:
        raise InputError(f"{file}: is not JSON: {error}") from error
