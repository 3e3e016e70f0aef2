"""A scene as the peers are given it: plain data, with every length in the scene's own units.

Its origin is the point that the camera looks at, since a peer starts a ray off a surface by a share
of its distance from the origin, and so skips some of the medium.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Camera:
    to_world: Array  # 4 x 4. It looks along +Z, with +Y up and +X to the left.
    fov: float  # Vertical, in degrees.


@dataclass(frozen=True)
class Medium:
    sigma_s: Array  # RGB
    sigma_a: Array
    g: float

    @property
    def sigma_t(self) -> Array:
        return self.sigma_s + self.sigma_a

    @property
    def albedo(self) -> Array:
        return self.sigma_s / np.maximum(self.sigma_t, 1e-30)

    @property
    def lifetime(self) -> float:
        """The collisions that light survives on average, in the channel that lasts longest."""
        return 1 / max(1 - float(self.albedo.max()), 1e-6)


@dataclass(frozen=True)
class Diffuse:
    color: Array


@dataclass(frozen=True)
class Dielectric:
    """A body behind a Fresnel boundary, which is no boundary at all if `ior` is 1."""

    ior: float
    roughness: float  # GGX alpha is its square. Light meets one microfacet only.
    medium: Medium | None


@dataclass(frozen=True)
class DiffuseWalk:
    """A medium that light enters and leaves by the cosine law."""

    medium: Medium


@dataclass(frozen=True)
class Burley:
    albedo: Array
    d: Array


Material = Diffuse | Dielectric | DiffuseWalk | Burley


@dataclass(frozen=True)
class Mesh:
    positions: Array  # In the world.
    triangles: NDArray[np.int64]  # Flat-shaded, and anticlockwise from outside.


@dataclass(frozen=True)
class Shape:
    mesh: Mesh
    material: Material


@dataclass(frozen=True)
class UniformSky:
    radiance: Array


@dataclass(frozen=True)
class MapSky:
    file: Path
    scale: float
    rotate: float  # Degrees about +Y.


@dataclass(frozen=True)
class Panel:
    """It glows on its front. Unlike pellucid's, a peer's also hides what is behind it."""

    mesh: Mesh
    radiance: Array


@dataclass(frozen=True)
class Sun:
    to_world: Array  # 4 x 4. It shines along +Z.
    irradiance: Array
    angle: float  # Its diameter, in degrees.


Light = UniformSky | MapSky | Panel | Sun


@dataclass(frozen=True)
class Scene:
    camera: Camera
    width: int
    height: int
    lights: list[Light]
    shapes: list[Shape]

    @property
    def media(self) -> list[Medium]:
        """Those behind a Fresnel boundary, which a peer renders as volumes."""
        materials = (shape.material for shape in self.shapes)
        return [m.medium for m in materials if isinstance(m, Dielectric) and m.medium]

    @property
    def has_subsurface_shader(self) -> bool:
        return any(isinstance(shape.material, DiffuseWalk | Burley) for shape in self.shapes)

    @property
    def is_all_refractive(self) -> bool:
        return all(isinstance(s.material, Dielectric) and s.material.ior != 1 for s in self.shapes)

    @property
    def reach(self) -> float:
        """The radius of a ball about the origin that holds the camera and the shapes."""
        points = [self.camera.to_world[None, :3, 3], *(s.mesh.positions for s in self.shapes)]
        return float(np.linalg.norm(np.concatenate(points), axis=1).max())
