#pragma once

#include "integrators/world.h"

namespace pellucid {

/// Runs a fake's shader at a hit, with the scene's lights and shadows as its context.
Rgb shade_fake(const World& world, const Hit& hit, const SurfacePoint& point, const Side& side,
               Vec3 to_viewer, Sampler& sampler);

}  // namespace pellucid
