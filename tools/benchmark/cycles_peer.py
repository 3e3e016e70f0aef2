"""Builds a scene for Cycles, and times its render."""

import math
import tempfile
import time
from pathlib import Path

import bpy
import numpy as np

from cycles_materials import make_glow, make_material, make_world
from exr import read_channels
from renderer import Choice, Job, Picture, Settings
from scene import Array, Light, MapSky, Mesh, Panel, Scene, Sun, UniformSky

MOST_BOUNCES = 1024  # The most that Cycles allows.
HALF_TURN = np.diag([-1.0, 1.0, -1.0, 1.0])  # Blender's cameras and lamps point along -Z.

# The studio map's own. The automatic size takes 3 s to build, and 256 is seven times as noisy.
IMPORTANCE_MAP_WIDTH = 1024


def version() -> str:
    return f"Cycles of Blender {bpy.app.version_string}"


def choices(scene: Scene) -> list[Choice] | None:
    # Roulette starts after min_light_bounces. In skin1, 8 to 32 cost the same, and 0 or 64 a tenth
    # more; marble is indifferent.
    if not scene.media:
        return [Choice("min_light_bounces", [0, 8] if scene.has_subsurface_shader else [8, 0])]
    # The "biased" marching is exact in a homogeneous medium, and within 20% of the cost either way.
    return [Choice("min_light_bounces", [16]), Choice("volume_biased", [False, True])]


def add_object(data: bpy.types.ID, to_world: Array) -> bpy.types.Object:
    holder = bpy.data.objects.new(data.name, data)
    holder.matrix_world = to_world.T.tolist()  # A list is taken column by column.
    bpy.context.scene.collection.objects.link(holder)
    return holder


def add_mesh(mesh: Mesh, material: bpy.types.Material) -> None:
    data = bpy.data.meshes.new("mesh")
    data.from_pydata(mesh.positions.tolist(), [], mesh.triangles.tolist(), shade_flat=True)
    data.materials.append(material)
    add_object(data, np.eye(4))


def add_light(light: Light, *, sampled: bool) -> None:
    match light:
        case UniformSky() | MapSky():
            world = bpy.context.scene.world = make_world(light)
            world.cycles.sampling_method = "MANUAL" if sampled else "NONE"
            world.cycles.sample_map_resolution = IMPORTANCE_MAP_WIDTH
        case Panel():
            # A glowing mesh, since an area lamp cannot be told to go without shadow rays.
            glow = make_glow(light.radiance)
            glow.cycles.emission_sampling = "FRONT" if sampled else "NONE"
            add_mesh(light.mesh, glow)
        case Sun():
            lamp = bpy.data.lights.new("sun", "SUN")
            lamp.color, lamp.energy, lamp.angle = light.irradiance, 1, math.radians(light.angle)
            add_object(lamp, light.to_world @ HALF_TURN)


def add_camera(scene: Scene) -> None:
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit = "VERTICAL"
    lens.angle_y = math.radians(scene.camera.fov)
    lens.clip_start, lens.clip_end = 1e-4 * scene.reach, 1e4 * scene.reach
    bpy.context.scene.camera = add_object(lens, scene.camera.to_world @ HALF_TURN)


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


def set_up_integrator(settings: Settings, job: Job) -> None:
    cycles = bpy.context.scene.cycles
    cycles.device = "CPU"
    cycles.samples, cycles.seed = job.spp, job.seed
    cycles.pixel_filter_type, cycles.filter_width = "BOX", 1.0

    # Everything that trades bias for speed is off.
    for limit in ("max", "diffuse", "glossy", "transmission", "volume", "transparent_max"):
        setattr(cycles, f"{limit}_bounces", MOST_BOUNCES)
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = cycles.blur_glossy = 0
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.caustics_reflective = cycles.caustics_refractive = True

    cycles.sampling_pattern = "TABULATED_SOBOL"  # Blue noise costs the same, or a fifth more.
    cycles.use_light_tree = False  # With so few lights it takes 15% longer, for the same noise.
    cycles.use_guiding = False  # It takes half as long again, and is no less noisy in these media.
    for name, value in settings.items():
        setattr(cycles, name, value)


def render(scene: Scene, settings: Settings, job: Job) -> Picture:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for shape in scene.shapes:
        add_mesh(shape.mesh, make_material(shape.material))
    for light in scene.lights:
        # Shadow rays more than double the time. At a smooth boundary they find nothing, and at a
        # rough one they make the head 9 to 12% too bright.
        add_light(light, sampled=not scene.is_all_refractive)
    add_camera(scene)
    set_up_film(scene, job.threads)
    set_up_integrator(settings, job)

    start = time.process_time()
    bpy.ops.render.render()
    seconds = time.process_time() - start

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "picture.exr")
        bpy.data.images["Render Result"].save_render(str(file))
        return Picture(read_channels(file), job.spp, seconds)
