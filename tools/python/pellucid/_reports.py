"""What the commands give back."""

import base64
import html
from pathlib import Path
from typing import Any

import numpy as np

from pellucid._pictures import Picture, read_picture


class Report(dict[str, Any]):
    """The object that a command prints with --json. It displays as the command's text."""

    text = ""

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text)}</pre>"


class _Illustrated(Report):
    _figure = ""  # As a data URL.

    def _illustrate(self, file: Path, kind: str) -> None:
        self._figure = f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"

    def _repr_html_(self) -> str:
        figure = f'<img src="{self._figure}" style="max-width: 100%">' if self._figure else ""
        return figure + super()._repr_html_()


class Comparison(_Illustrated):
    """The report of `compare`."""

    pictures: dict[str, Picture]
    """By candidate, and "reference". A sweep has none."""

    @property
    def errors(self) -> dict[str, float]:
        """By candidate."""
        return {entry["name"]: entry["error"] for entry in self["candidates"]}

    def _read(self, folder: Path, is_sweep: bool) -> None:
        self.pictures = {}
        if not is_sweep:
            for entry in [*self["candidates"], self["reference"]]:
                if entry["type"] != "image":
                    self.pictures[entry["name"]] = read_picture(folder / entry["file"])
            self._illustrate(folder / "sheet.png", "image/png")
        else:
            self._illustrate(folder / "sweep.svg", "image/svg+xml")


class Fit(Report):
    """The report of `fit`."""

    @property
    def material(self) -> dict[str, Any]:
        """The fitted model, which can take the original's place in a scene."""
        return dict(self["material"])


class Profile(_Illustrated):
    """The report of `profile`."""

    @property
    def material(self) -> dict[str, Any]:
        """The reflected profile as a `tabulated` model, with the same power in each annulus."""
        edges = np.array(self["edges"])
        entered = np.array(self["reflected"]["energy"]) / (1 - self["mirrored"])
        values = entered / (np.pi * np.diff(edges**2))[:, np.newaxis]
        # A table is linear between its radii, so a step takes two of them.
        radii = np.column_stack([edges[:-1] + 1e-4 * np.diff(edges), edges[1:]])
        return {
            "type": "tabulated",
            "radii": radii.ravel().tolist(),
            "values": np.repeat(values, 2, axis=0).tolist(),
            "ior": self["ior"],
            "roughness": self["roughness"],
        }
