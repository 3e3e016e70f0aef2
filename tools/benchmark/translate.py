"""Reads the scenes that a peer can render as pellucid does, and refuses the rest."""

from pathlib import Path

import numpy as np

from geometry import aim, placed, read_mesh, read_transform, rectangle, shift
from node import Node
from scene import (
    Array,
    Burley,
    Camera,
    Dielectric,
    Diffuse,
    DiffuseWalk,
    Light,
    MapSky,
    Material,
    Medium,
    Panel,
    Scene,
    Shape,
    Sun,
    UniformSky,
)
from scene_file import film_size

MM_PER_UNIT = {"mm": 1.0, "cm": 10.0, "m": 1000.0}
WIDEST_SUN = 5  # Degrees. Mitsuba's is a solid disc, and a wider one would hide too much sky.


def read_camera(node: Node) -> Camera:
    node["type"].require("perspective")
    node.allow("type position look_at up fov")
    position = node["position"].numbers() - node["look_at"].numbers()
    to_world = aim(node, position, -position, node.get("up", [0, 1, 0]).direction())
    return Camera(to_world, node.get("fov", 30).number())


def aim_light(node: Node, position: Array) -> Array:
    forward = (
        node["look_at"].numbers() - position if "look_at" in node else node["direction"].direction()
    )
    along_y = abs(forward[1]) > 0.999999 * np.linalg.norm(forward)
    up = node.get("up", [0, 0, 1] if along_y else [0, 1, 0]).direction()
    return aim(node, position, forward, up)


def read_light(node: Node, origin: Array) -> Light:
    node["type"].require("environment", "rectangle", "distant")
    match node["type"].text():
        case "environment" if "file" in node:
            node.allow("type file scale rotate")
            file = Path(node["file"].text())
            if file.suffix.lower() not in (".hdr", ".exr"):
                node["file"].refuse("an HDR or EXR file")
            return MapSky(file, node.get("scale", 1).number(), node.get("rotate", 0).number())
        case "environment":
            node.allow("type radiance scale")
            return UniformSky(node["radiance"].numbers() * node.get("scale", 1).numbers())
        case "rectangle":
            node.allow("type position direction look_at up size radiance")
            to_world = shift(-origin) @ aim_light(node, node["position"].numbers())
            mesh = placed(rectangle(node["size"].numbers(2)), to_world)
            return Panel(mesh, node.get("radiance", 1).numbers())
        case _:
            node.allow("type direction irradiance angle")
            angle = node.get("angle", 0.53)
            if not 0 < angle.number() <= WIDEST_SUN:
                angle.refuse(f"more than 0 and at most {WIDEST_SUN} degrees")
            irradiance = node.get("irradiance", 1).numbers()
            return Sun(aim_light(node, np.zeros(3)), irradiance, angle.number())


def read_lights(node: Node, origin: Array) -> list[Light]:
    lights = [read_light(light, origin) for light in node.items()]
    if not lights or sum(isinstance(light, UniformSky | MapSky) for light in lights) > 1:
        node.fail("cannot be translated; give at least one light, and at most one environment")
    return lights


def read_medium(node: Node, mm_per_unit: float) -> Medium:
    if isinstance(node.value, str):
        node.refuse("its sigma_s, sigma_a and g, which `pellucid list --parameters` shows")
    node.allow("sigma_s sigma_a g")
    sigma_s, sigma_a = (node.get(key, 0).numbers() * mm_per_unit for key in ("sigma_s", "sigma_a"))
    return Medium(sigma_s, sigma_a, node.get("g", 0).number())


def require_no_coat(node: Node) -> None:
    node.get("ior", 1.4).require(1, because="Cycles' subsurface shader has no coat")


def read_walk(node: Node, mm_per_unit: float) -> Dielectric | DiffuseWalk:
    node.allow("type medium ior roughness boundary single_bounce")
    medium = read_medium(node["medium"], mm_per_unit)
    boundary = node.get("boundary", "fresnel")
    boundary.require("fresnel", "diffuse")
    if boundary.text() == "diffuse":
        require_no_coat(node)
        return DiffuseWalk(medium)
    roughness = node.get("roughness", 0).number()
    if roughness > 0:
        node.get("single_bounce", False).require(True, because="that is the peers' rough boundary")
    return Dielectric(node.get("ior", 1.4).number(), roughness, medium)


def read_material(node: Node, mm_per_unit: float) -> Material:
    node["type"].require("random_walk", "burley", "glass", "diffuse")
    match node["type"].text():
        case "random_walk":
            return read_walk(node, mm_per_unit)
        case "burley":
            node.allow("type albedo d ior")
            require_no_coat(node)
            return Burley(node["albedo"].numbers(), node["d"].numbers() / mm_per_unit)
        case "glass":
            node.allow("type ior")
            return Dielectric(node.get("ior", 1.5).number(), roughness=0, medium=None)
        case _:
            node.allow("type color")
            return Diffuse(node.get("color", 0.8).numbers())


def read_shape(node: Node, materials: Node, mm_per_unit: float, origin: Array) -> Shape:
    node["type"].require("mesh", "rectangle")
    node["material"].require(*materials.members())
    material = read_material(materials[node["material"].text()], mm_per_unit)
    is_body = not isinstance(material, Diffuse)
    if node["type"].text() == "mesh":
        node.allow("type material transform name file shading")
        node["shading"].require("flat", because="no two renderers treat shading normals alike")
        mesh = read_mesh(node["file"], is_body=is_body)
    else:
        node.allow("type material transform name size")
        if is_body:
            node["material"].refuse("a diffuse material, because a rectangle has no inside")
        mesh = rectangle(node.get("size", 1).numbers(2))
    to_world = shift(-origin) @ read_transform(node.get("transform", []))
    return Shape(placed(mesh, to_world), material)


def translate(root: Node) -> Scene:
    """The files that `root` names must be absolute paths."""
    root.allow("units camera film render lights materials shapes notes compare")
    root["units"].require(*MM_PER_UNIT)
    mm_per_unit = MM_PER_UNIT[root["units"].text()]
    root.get("render", {}).get("direct_only", False).require(False)
    root.get("film", {}).get("filter", "box").require("box", because="pixels must be independent")
    width, height = film_size(root)
    origin, materials = root["camera"]["look_at"].numbers(), root["materials"]
    return Scene(
        camera=read_camera(root["camera"]),
        width=width,
        height=height,
        lights=read_lights(root["lights"], origin),
        shapes=[read_shape(s, materials, mm_per_unit, origin) for s in root["shapes"].items()],
    )
