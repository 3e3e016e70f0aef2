"""Runs inside Blender: renders a pellucid scene once with Cycles, and records the CPU time.

blender --background --python cycles_scene.py -- SCENE.json OUT.exr SECONDS.txt SPP SEED THREADS
"""

import math
import sys
import time
from pathlib import Path

import bpy
from mathutils import Matrix, Vector

# Blender does not put a script's folder on the path.
sys.path.insert(0, str(Path(__file__).parent))

from shared_physics import Camera, Json, Material, Scene, read_scene

MOST_BOUNCES = 1024  # The most that Cycles allows.


def step_matrix(step: Json) -> Matrix:
    if "rotate" in step:
        return Matrix.Rotation(math.radians(step["rotate"]), 4, Vector(step["axis"]).normalized())
    if "scale" in step:
        return Matrix.Diagonal((*step["scale"], 1))
    return Matrix.Translation(step["translate"])


def make_material(material: Material) -> bpy.types.Material:
    result = bpy.data.materials.new("subject")
    result.use_nodes = True
    nodes, links = result.node_tree.nodes, result.node_tree.links
    nodes.clear()
    output = nodes.new("ShaderNodeOutputMaterial")

    if material.ior != 1:
        glass = nodes.new("ShaderNodeBsdfGlass")
        glass.distribution = "SHARP"
        glass.inputs["Color"].default_value = (1, 1, 1, 1)
        glass.inputs["Roughness"].default_value = 0
        glass.inputs["IOR"].default_value = material.ior
        links.new(glass.outputs[0], output.inputs["Surface"])

    # sigma_s = Color x Density, and sigma_a = (1 - Color) x Density.
    scatter = nodes.new("ShaderNodeVolumeScatter")
    density = max(material.sigma_s) or 1.0
    scatter.inputs["Density"].default_value = density
    scatter.inputs["Color"].default_value = (*(s / density for s in material.sigma_s), 1)
    scatter.inputs["Anisotropy"].default_value = material.g
    absorption = nodes.new("ShaderNodeVolumeAbsorption")
    density = max(material.sigma_a) or 1.0
    absorption.inputs["Density"].default_value = density
    absorption.inputs["Color"].default_value = (*(1 - a / density for a in material.sigma_a), 1)

    both = nodes.new("ShaderNodeAddShader")
    links.new(scatter.outputs[0], both.inputs[0])
    links.new(absorption.outputs[0], both.inputs[1])
    links.new(both.outputs[0], output.inputs["Volume"])

    result.cycles.homogeneous_volume = True
    result.cycles.volume_sampling = "DISTANCE"
    return result


def add_mesh(scene: Scene) -> None:
    # These axes leave the file's coordinates as they are.
    bpy.ops.wm.obj_import(filepath=str(scene.mesh), forward_axis="Y", up_axis="Z")
    if len(bpy.context.selected_objects) > 1:
        bpy.ops.object.join()
    mesh = bpy.context.selected_objects[0].data

    to_world = Matrix.Identity(4)
    for step in scene.transform:
        to_world = step_matrix(step) @ to_world
    mesh.transform(to_world)
    if to_world.is_negative:
        mesh.flip_normals()

    mesh.use_auto_smooth = False  # Ignores the file's normals.
    mesh.polygons.foreach_set("use_smooth", [False] * len(mesh.polygons))
    mesh.materials.clear()
    mesh.materials.append(make_material(scene.material))


def add_camera(camera: Camera) -> None:
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit = "VERTICAL"
    lens.angle_y = math.radians(camera.fov)
    # A Blender camera looks down its -Z axis, with +Y up.
    backward = Vector(camera.position) - Vector(camera.look_at)
    lens.clip_start, lens.clip_end = 1e-4 * backward.length, 1e4 * backward.length
    backward.normalize()
    right = Vector(camera.up).cross(backward).normalized()
    rotation = Matrix((right, backward.cross(right), backward)).transposed()

    holder = bpy.data.objects.new("camera", lens)
    holder.matrix_world = Matrix.Translation(camera.position) @ rotation.to_4x4()
    bpy.context.scene.collection.objects.link(holder)
    bpy.context.scene.camera = holder


def add_environment(scene: Scene) -> None:
    world = bpy.data.worlds.new("environment")
    world.use_nodes = True
    world.node_tree.nodes["Background"].inputs["Color"].default_value = (*scene.environment, 1)
    world.cycles.sampling_method = "NONE"  # No shadow ray gets through the glass to use it.
    bpy.context.scene.world = world


def set_up_film(scene: Scene, threads: int) -> None:
    render = bpy.context.scene.render
    render.engine = "CYCLES"
    render.resolution_x, render.resolution_y = scene.width, scene.height
    render.resolution_percentage = 100
    render.threads_mode, render.threads = "FIXED", threads
    render.use_compositing = render.use_sequencer = False
    render.image_settings.file_format = "OPEN_EXR"
    render.image_settings.color_mode = "RGB"
    render.image_settings.color_depth = "32"


def set_up_integrator(spp: int, seed: int) -> None:
    cycles = bpy.context.scene.cycles
    cycles.device = "CPU"
    cycles.samples, cycles.seed = spp, seed
    cycles.pixel_filter_type, cycles.filter_width = "BOX", 1.0

    # Everything that trades bias for speed is off.
    for limit in ("max", "diffuse", "glossy", "transmission", "volume", "transparent_max"):
        setattr(cycles, f"{limit}_bounces", MOST_BOUNCES)
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.blur_glossy = 0
    cycles.caustics_reflective = cycles.caustics_refractive = True

    # Russian roulette starts after this many bounces. From 12 to 24 is cheapest for skin, a fifth
    # below the default of 0; marble is indifferent. The two sampling patterns cost the same.
    cycles.min_light_bounces = 16
    cycles.sampling_pattern = "PROGRESSIVE_MULTI_JITTER"


def main() -> None:
    scene_file, picture_file, seconds_file, *numbers = sys.argv[sys.argv.index("--") + 1 :]
    spp, seed, threads = map(int, numbers)
    scene = read_scene(Path(scene_file))

    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_mesh(scene)
    add_camera(scene.camera)
    add_environment(scene)
    set_up_film(scene, threads)
    set_up_integrator(spp, seed)

    start = time.process_time()  # Counts every thread.
    bpy.ops.render.render()
    Path(seconds_file).write_text(str(time.process_time() - start))
    bpy.data.images["Render Result"].save_render(picture_file)


if __name__ == "__main__":
    main()
