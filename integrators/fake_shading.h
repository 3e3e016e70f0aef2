#pragma once

#include "core/camera.h"
#include "integrators/world.h"

namespace pellucid {

/// The radiance that a fake sends to a viewer, straight from the lights.
struct FakeLight {
    Rgb finished{};
    Rgb unfiltered{};  // For the screen's filter, and then to be multiplied by `after_filter`.
};

/// Runs a fake's shader at a hit, with the scene's lights and shadows as its context.
FakeLight shade_fake(const World& world, const Hit& hit, const SurfacePoint& point, Vec3 to_viewer,
                     bool is_filtered, Sampler& sampler);

/// The rest of a screen-space fake's albedo, and what its coat lets out.
Rgb after_filter(const Material& material, const Hit& hit, const SurfacePoint& point,
                 Vec3 to_viewer);

/// The world, with its fakes baked for its lights and a camera.
World bake_fakes(const World& world, const Camera& camera);

}  // namespace pellucid
