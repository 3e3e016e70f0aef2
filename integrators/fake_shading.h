#pragma once

#include "core/camera.h"
#include "integrators/fake_queue.h"

namespace pellucid {

struct Path;

/// The radiance that a fake sends to a viewer, straight from the lights.
struct FakeLight {
    Rgb finished{};
    Rgb unfiltered{};  // For the screen's filter, and then to be multiplied by `after_filter`.
};

/// Runs a fake's shader at a hit, with the scene's lights and shadows as its context.
FakeLight shade_fake(const World& world, const Hit& hit, const SurfacePoint& point, Vec3 to_viewer,
                     bool is_filtered, Sampler& sampler);

/// For a fake that shades in batches: adds a path's samples to one. Returns the coat's highlight.
Rgb queue_fake(const World& world, const Hit& hit, const SurfacePoint& point, Path& path,
               FakeQueue::Batch& batch);

/// The rest of a screen-space fake's albedo, and what its coat lets out.
Rgb after_filter(const Material& material, const Hit& hit, const SurfacePoint& point,
                 Vec3 to_viewer);

/// The world, with its fakes baked for its lights and a camera.
World bake_fakes(const World& world, const Camera& camera);

}  // namespace pellucid
