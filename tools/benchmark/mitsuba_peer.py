"""Builds a scene for Mitsuba 3, and times its render."""

import math
import time
from typing import Any

import drjit as dr
import mitsuba as mi
import numpy as np

from errors import RenderError
from renderer import Choice, Job, Picture, Settings
from scene import (
    Array,
    Dielectric,
    Diffuse,
    Light,
    MapSky,
    Material,
    Medium,
    Mesh,
    Panel,
    Scene,
    Sun,
    UniformSky,
)

Plugin = dict[str, Any]

SUN_DISTANCE = 1000  # In units of the scene's reach, so that parallax is under 0.06 degrees.


def version() -> str:
    mi.set_variant("llvm_ad_rgb")
    llvm = ".".join(map(str, dr.detail.llvm_version()))
    return f"Mitsuba {mi.__version__} (Dr.Jit {dr.__version__}, LLVM {llvm})"


def roulette_depth(medium: Medium) -> int:
    """Past this depth at least 5% of paths end at every collision; before it, dim ones waste time.

    skin1 has a lifetime of 24, and costs within a tenth of its least from 16 to 48. Beyond a
    lifetime of 40 the survivors' variance grows without bound, so little light may be left for
    them: at one lifetime, spot_forward's red comes out 4% low.
    """
    return round(medium.lifetime * (1 if medium.lifetime < 40 else 3))


def sampler_type(spp: int) -> str:
    """In a medium, `multijitter` costs 30 to 45% less than `independent`.

    `orthogonal` is less noisy but no cheaper. `ldsampler` correlates the steps of a long walk, so
    that the mean goes wrong, and so does `multijitter` with very few samples.
    """
    return "multijitter" if spp >= 16 else "independent"


def choices(scene: Scene) -> list[Choice] | None:
    if scene.has_subsurface_shader:
        return None
    # Without a medium, 8 is a third cheaper than 3.
    rr_depth = max([8, *map(roulette_depth, scene.media)])
    return [
        Choice("variant", ["llvm_ad_rgb", "scalar_rgb"], changes_noise=False),
        Choice("integrator", ["volpathmis", "volpath"] if scene.media else ["path"]),
        Choice("rr_depth", [rr_depth]),
    ]


def rgb(value: Array) -> Plugin:
    return {"type": "rgb", "value": value.tolist()}


def transform(matrix: Array) -> object:
    return mi.ScalarTransform4f(matrix.tolist())


def homogeneous(medium: Medium, *, sample_emitters: bool) -> Plugin:
    scale = float(medium.sigma_t.max()) or 1.0  # A colour may not exceed 1.
    return {
        "type": "homogeneous",
        "sigma_t": rgb(medium.sigma_t / scale),
        "scale": scale,
        "albedo": rgb(medium.albedo),
        "phase": {"type": "hg", "g": medium.g} if medium.g else {"type": "isotropic"},
        "has_spectral_extinction": bool(np.ptp(medium.sigma_t) > 0),
        "sample_emitters": sample_emitters,
    }


def boundary(body: Dielectric) -> Plugin:
    if body.ior == 1:
        return {"type": "null"}  # The only kind that shadow rays pass.
    indices = {"int_ior": body.ior, "ext_ior": 1.0}
    if body.roughness == 0:
        return {"type": "dielectric", **indices}
    return {"type": "roughdielectric", "distribution": "ggx", "alpha": body.roughness**2, **indices}


def attachments(material: Material) -> dict[str, Plugin]:
    if isinstance(material, Diffuse):
        lambert = {"type": "diffuse", "reflectance": rgb(material.color)}
        return {"bsdf": {"type": "twosided", "bsdf": lambert}}
    assert isinstance(material, Dielectric)
    if material.medium is None:
        return {"bsdf": boundary(material)}
    # Behind a boundary, every shadow ray from the medium would be cast in vain.
    interior = homogeneous(material.medium, sample_emitters=material.ior == 1)
    return {"bsdf": boundary(material), "interior": interior}


def glow(radiance: Array) -> dict[str, Plugin]:
    return {"emitter": {"type": "area", "radiance": rgb(radiance)}}


def make_mesh(mesh: Mesh, attached: dict[str, Plugin]) -> object:
    properties = mi.Properties()
    for name, plugin in attached.items():
        properties[name] = mi.load_dict(plugin)
    result = mi.Mesh("mesh", len(mesh.positions), len(mesh.triangles), props=properties)
    buffers = mi.traverse(result)
    buffers["vertex_positions"] = mesh.positions.astype(np.float32).ravel()
    buffers["faces"] = mesh.triangles.astype(np.uint32).ravel()
    buffers.update()
    return result


def make_light(light: Light, scene: Scene) -> object:
    match light:
        case UniformSky():
            return {"type": "constant", "radiance": rgb(light.radiance)}
        case MapSky():
            return {
                "type": "envmap",
                "bitmap": mi.Bitmap(str(light.file)),
                "scale": light.scale,
                "mis_compensation": True,  # Up to 8% cheaper.
                # Mitsuba has -Z at the map's edge, and pellucid at its centre.
                "to_world": mi.ScalarTransform4f().rotate([0, 1, 0], light.rotate + 180),
            }
        case Panel():
            return make_mesh(light.mesh, glow(light.radiance))
        case Sun():
            # A `directional` emitter has no size, so no path through a smooth face could hit it.
            half_angle, distance = math.radians(light.angle / 2), SUN_DISTANCE * scene.reach
            far_back = np.diag([*[distance * math.tan(half_angle)] * 3, 1])
            far_back[2, 3] = -distance
            radiance = light.irradiance / (math.pi * math.sin(half_angle) ** 2)
            return {
                "type": "disk",
                "to_world": transform(light.to_world @ far_back),
                **glow(radiance),
            }


def make_sensor(scene: Scene, to_world: Array, spp: int) -> object:
    film = {"width": scene.width, "height": scene.height, "rfilter": {"type": "box"}}
    return mi.load_dict(
        {
            "type": "perspective",
            "to_world": transform(to_world),
            "fov": scene.camera.fov,
            "fov_axis": "y",
            "near_clip": 1e-4 * scene.reach,
            "far_clip": 2 * SUN_DISTANCE * scene.reach,
            "film": {"type": "hdrfilm", **film},
            "sampler": {"type": sampler_type(spp), "sample_count": spp},
        }
    )


def timed_render(scene: Scene, to_world: Array, settings: Settings, job: Job) -> Picture:
    integrator = {"type": settings["integrator"], "max_depth": -1, "rr_depth": settings["rr_depth"]}
    parts = [integrator, make_sensor(scene, to_world, job.spp)]
    parts += [make_light(light, scene) for light in scene.lights]
    parts += [make_mesh(shape.mesh, attachments(shape.material)) for shape in scene.shapes]

    start = time.process_time()
    # This builds the BVH, and the tables for sampling a map.
    world = mi.load_dict({"type": "scene", **{f"part{i}": part for i, part in enumerate(parts)}})
    pixels = np.array(mi.render(world, seed=job.seed), dtype=np.float64)
    seconds = time.process_time() - start
    return Picture(pixels, world.sensors()[0].sampler().sample_count(), seconds)


def render(scene: Scene, settings: Settings, job: Job) -> Picture:
    mi.set_variant(settings["variant"])
    dr.set_thread_count(job.threads)
    # Looking away from outside the scene costs little, and loads and compiles the same code.
    away = np.eye(4)
    away[2, 3] = scene.reach
    timed_render(scene, away, settings, job)
    with dr.scoped_set_flag(dr.JitFlag.KernelHistory):
        picture = timed_render(scene, scene.camera.to_world, settings, job)
    if not all(kernel.get("cache_hit", True) for kernel in dr.kernel_history()):
        raise RenderError("Mitsuba compiled a kernel while it was being timed")
    return picture
