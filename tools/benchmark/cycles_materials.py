"""Shader nodes for Cycles that do what pellucid's materials and lights do."""

import math
from typing import TypeAlias

import bpy
import numpy as np

from scene import (
    Array,
    Burley,
    Dielectric,
    Diffuse,
    DiffuseWalk,
    MapSky,
    Material,
    Medium,
    UniformSky,
)

Socket: TypeAlias = bpy.types.NodeSocket
Tree: TypeAlias = bpy.types.NodeTree

# The subsurface node divides its radius by this, to get a mean free path or Burley's d.
RADIUS_FACTOR = 4 * math.pi


def add_node(tree: Tree, kind: str, inputs: dict[str, object], **properties: object) -> Socket:
    """Returns the node's first output. An input is a value, or a socket to link from."""
    node = tree.nodes.new(f"ShaderNode{kind}")
    for name, value in properties.items():
        setattr(node, name, value)
    for name, value in inputs.items():
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, node.inputs[name])
        else:
            node.inputs[name].default_value = value
    return node.outputs[0] if node.outputs else None


def rgba(color: Array) -> tuple[float, ...]:
    return (*color, 1.0)


def slab_albedo(medium: Medium) -> Array:
    """What a thick, index-matched slab gives back of diffuse light (van de Hulst's fit)."""
    s = np.sqrt((1 - medium.albedo) / (1 - medium.g * medium.albedo))
    return np.asarray((1 - s) * (1 - 0.139 * s) / (1 + 1.17 * s))


def subsurface(tree: Tree, falloff: str, color: Array, length: Array, g: float = 0) -> Socket:
    inputs = {"Color": rgba(color), "Radius": RADIUS_FACTOR * length, "Scale": 1}
    if falloff == "RANDOM_WALK":
        # It enters by rough refraction. The least index that it allows comes closest to our mean.
        inputs |= {"Anisotropy": g, "IOR": 1.01}
    return add_node(tree, "SubsurfaceScattering", inputs, falloff=falloff)


def dielectric(tree: Tree, body: Dielectric) -> dict[str, object]:
    shaders: dict[str, object] = {}
    if body.ior != 1:  # With no surface at all, shadow rays pass.
        inputs = {"Color": (1, 1, 1, 1), "Roughness": body.roughness, "IOR": body.ior}
        shaders["Surface"] = add_node(tree, "BsdfGlass", inputs, distribution="GGX")
    if body.medium:
        inputs = {
            "Scatter Coefficients": body.medium.sigma_s,
            "Absorption Coefficients": body.medium.sigma_a,
            "Anisotropy": body.medium.g,
        }
        shaders["Volume"] = add_node(tree, "VolumeCoefficients", inputs)
    return shaders


def shaders_of(tree: Tree, material: Material) -> dict[str, object]:
    match material:
        case Diffuse(color):
            return {"Surface": add_node(tree, "BsdfDiffuse", {"Color": rgba(color)})}
        case Dielectric():
            return dielectric(tree, material)
        case DiffuseWalk(medium):
            path = 1 / np.maximum(medium.sigma_t * (1 - medium.g), 1e-9)
            return {"Surface": subsurface(tree, "RANDOM_WALK", slab_albedo(medium), path, medium.g)}
        case Burley(albedo, d):
            return {"Surface": subsurface(tree, "BURLEY", albedo, d)}


def empty_tree(owner: bpy.types.ID) -> Tree:
    owner.node_tree.nodes.clear()
    return owner.node_tree


def make_material(material: Material) -> bpy.types.Material:
    result = bpy.data.materials.new("material")
    tree = empty_tree(result)
    add_node(tree, "OutputMaterial", shaders_of(tree, material))
    result.cycles.volume_sampling = "DISTANCE"  # Equiangular sampling is for lamps in a fog.
    return result


def make_glow(radiance: Array) -> bpy.types.Material:
    """Emits from the front alone."""
    result = bpy.data.materials.new("glow")
    tree = empty_tree(result)
    backfacing = tree.nodes.new("ShaderNodeNewGeometry").outputs["Backfacing"]
    facing = add_node(tree, "Invert", {"Color": backfacing})
    emission = add_node(tree, "Emission", {"Color": rgba(radiance), "Strength": facing})
    add_node(tree, "OutputMaterial", {"Surface": emission})
    return result


def make_world(sky: UniformSky | MapSky) -> bpy.types.World:
    world = bpy.data.worlds.new("sky")
    tree = empty_tree(world)
    inputs: dict[str, object]
    if isinstance(sky, UniformSky):
        inputs = {"Color": rgba(sky.radiance)}
    else:
        # Blender's map has +Z at its top and +X at its centre, where pellucid's has +Y and -Z.
        turn = (-math.pi / 2, math.radians(sky.rotate + 90), 0)
        inputs = {"Vector": add_node(tree, "TexCoord", {}), "Rotation": turn}
        direction = add_node(tree, "Mapping", inputs, vector_type="TEXTURE")
        image = bpy.data.images.load(str(sky.file))
        color = add_node(tree, "TexEnvironment", {"Vector": direction}, image=image)
        inputs = {"Color": color, "Strength": sky.scale}
    add_node(tree, "OutputWorld", {"Surface": add_node(tree, "Background", inputs)})
    return world
