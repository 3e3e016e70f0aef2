#pragma once

#include "core/image/image.h"
#include "integrators/view.h"
#include "integrators/world.h"

namespace pellucid {

/// What a pixel sees first, averaged over its filter.
struct Guide {
    static constexpr int samples = 16;  // Enough for any picture.
    static constexpr int mixed = -1;

    Rgb albedo;
    Vec3 normal;             // For shading, in the scene's axes, on the camera's side.
    float depth = infinity;  // mm along the camera's axis, over the part that sees a surface.
    int material = mixed;    // The one that fills the pixel, if one does.
};

/// One of the rays that a pixel's guide is the mean of.
Ray guide_ray(const View& view, int x, int y, int index);

/// These depend on no seed, and their rays are the same for any materials.
Grid<Guide> trace_guides(const World& world, const View& view, int samples);

}  // namespace pellucid
