#pragma once

#include "integrators/world.h"

// Light that crosses a medium without scattering.

namespace pellucid {

/// Along a ray that starts in one of a body's layers, and stays in the body. A cell about it
/// may save time.
Rgb transmittance_in_body(const Geometry& geometry, Ray ray, std::uint32_t body,
                          const Layers& layers, int layer, const Cell& cell = {});

/// Whether it is a volume whose faces neither bend nor reflect light in the air.
inline bool is_bare(const Material& material) {
    return material.volume() != nullptr && material.boundary.ior == 1 &&
           material.boundary.kind == Boundary::Kind::fresnel && !material.has_varying_ior() &&
           !material.frost;
}

struct StraightPassage {
    Hit exit;
    Rgb transmittance;
};

/// A ray's way through a bare body that it has hit from the air, if it meets nothing else before it
/// is in the air again. Shadow rays take this way, so a path that takes it must go on as the same
/// ray, and still leave out the light that they have counted.
std::optional<StraightPassage> pass_bare_body(const World& world, const Ray& ray, const Hit& entry);

}  // namespace pellucid
