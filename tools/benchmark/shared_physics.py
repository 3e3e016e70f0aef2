"""Reads the scenes that pellucid and Cycles render with the same physics, and refuses the rest.

That is one flat-shaded OBJ mesh, filled with a homogeneous medium behind a smooth boundary, under
a constant environment.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Triple = tuple[float, float, float]

MM_PER_UNIT = {"mm": 1.0, "cm": 10.0, "m": 1000.0}
DEFAULT_IOR = 1.4


class SceneError(Exception):
    """A scene that cannot be translated. The text says where, what, and what would work."""


@dataclass(frozen=True)
class Camera:
    position: Triple
    look_at: Triple
    up: Triple
    fov: float  # Vertical, in degrees.


@dataclass(frozen=True)
class Material:
    sigma_s: Triple  # Per scene unit, as Cycles wants it.
    sigma_a: Triple
    g: float
    ior: float


@dataclass(frozen=True)
class Scene:
    camera: Camera
    width: int
    height: int
    environment: Triple
    mesh: Path
    transform: list[Json]  # Steps, as in the scene file.
    material: Material


def fields(value: object, where: str, required: str, optional: str = "") -> Json:
    """Returns an object that has all the required keys, and no others but the optional ones."""
    needed, allowed = required.split(), required.split() + optional.split()
    if not isinstance(value, dict):
        raise SceneError(f"{where}: cannot translate {value!r}; give {', '.join(needed)}")
    for key in value:
        if key not in allowed:
            raise SceneError(f"{where}/{key}: cannot be translated; use only {', '.join(allowed)}")
    for key in needed:
        if key not in value:
            raise SceneError(f"{where}/{key}: is missing; the benchmark needs it stated")
    return value


def require(value: object, where: str, *supported: object) -> None:
    if value not in supported:
        choices = " or ".join(json.dumps(choice) for choice in supported)
        raise SceneError(f"{where}: cannot translate {json.dumps(value)}; use {choices}")


def only_item(value: object, where: str) -> object:
    if not isinstance(value, list) or len(value) != 1:
        raise SceneError(f"{where}: cannot be translated; give a list of exactly one")
    return value[0]


def number(value: object, where: str) -> float:
    if not isinstance(value, int | float):
        raise SceneError(f"{where}: cannot translate {json.dumps(value)}; give a number")
    return float(value)


def triple(value: object, where: str, scale: float = 1.0) -> Triple:
    """Reads three numbers, or one that stands for all three."""
    items = value if isinstance(value, list) and len(value) == 3 else [value] * 3
    x, y, z = (scale * number(item, where) for item in items)
    return x, y, z


def read_camera(value: object) -> Camera:
    camera = fields(value, "/camera", "type position look_at up fov")
    require(camera["type"], "/camera/type", "perspective")
    position, look_at, up = (
        triple(camera[k], f"/camera/{k}") for k in ("position", "look_at", "up")
    )
    return Camera(position, look_at, up, number(camera["fov"], "/camera/fov"))


def read_material(value: object, where: str, mm_per_unit: float) -> Material:
    material = fields(value, where, "type medium", "ior roughness boundary")
    require(material["type"], f"{where}/type", "random_walk")
    require(material.get("boundary", "fresnel"), f"{where}/boundary", "fresnel")
    # Rough glass in Cycles 3.4 takes its Fresnel term at the mean normal, not the microfacet's.
    require(material.get("roughness", 0), f"{where}/roughness", 0)
    medium = fields(material["medium"], f"{where}/medium", "sigma_s sigma_a", "g")
    return Material(
        sigma_s=triple(medium["sigma_s"], f"{where}/medium/sigma_s", mm_per_unit),
        sigma_a=triple(medium["sigma_a"], f"{where}/medium/sigma_a", mm_per_unit),
        g=number(medium.get("g", 0), f"{where}/medium/g"),
        ior=number(material.get("ior", DEFAULT_IOR), f"{where}/ior"),
    )


def read_transform_step(value: object, where: str) -> Json:
    if isinstance(value, dict) and "rotate" in value:
        step = fields(value, where, "rotate axis")
        return {"rotate": number(step["rotate"], where), "axis": triple(step["axis"], where)}
    kind = "scale" if isinstance(value, dict) and "scale" in value else "translate"
    return {kind: triple(fields(value, where, kind)[kind], f"{where}/{kind}")}


def translate(document: object, folder: Path) -> Scene:
    scene = fields(document, "", "units camera film lights materials shapes", "render")
    require(scene["units"], "/units", *MM_PER_UNIT)

    film = fields(scene["film"], "/film", "width height", "filter")
    require(film.get("filter", "box"), "/film/filter", "box")

    light = fields(only_item(scene["lights"], "/lights"), "/lights/0", "type radiance")
    require(light["type"], "/lights/0/type", "environment")

    shape = fields(
        only_item(scene["shapes"], "/shapes"),
        "/shapes/0",
        "type file shading material",
        "transform",
    )
    require(shape["type"], "/shapes/0/type", "mesh")
    require(shape["shading"], "/shapes/0/shading", "flat")
    require(shape["material"], "/shapes/0/material", *scene["materials"])
    mesh = folder / str(shape["file"])
    if mesh.suffix.lower() != ".obj" or not mesh.is_file():
        raise SceneError(f"/shapes/0/file: cannot translate {mesh}; name an OBJ file that exists")

    return Scene(
        camera=read_camera(scene["camera"]),
        width=int(number(film["width"], "/film/width")),
        height=int(number(film["height"], "/film/height")),
        environment=triple(light["radiance"], "/lights/0/radiance"),
        mesh=mesh.resolve(),
        transform=[
            read_transform_step(step, f"/shapes/0/transform/{index}")
            for index, step in enumerate(shape.get("transform", []))
        ],
        material=read_material(
            scene["materials"][shape["material"]],
            f"/materials/{shape['material']}",
            MM_PER_UNIT[scene["units"]],
        ),
    )


def without_comments(text: str) -> str:
    # Strings are matched first, and kept, so that a "//" in a path survives.
    pattern = r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/'
    return re.sub(pattern, lambda match: match[1] or " ", text, flags=re.DOTALL)


def read_scene(path: Path) -> Scene:
    try:
        return translate(json.loads(without_comments(path.read_text("utf-8-sig"))), path.parent)
    except (OSError, ValueError, SceneError) as error:
        raise SceneError(f"{path}: {error}") from error
