#pragma once

#include <cstdint>

#include "core/math/vector.h"

namespace pellucid {

/// Cellular noise (Worley 1996): one point scattered in each cell of the integer lattice.
struct Cells {
    float jitter = 1;      // From 0, with each point at its cell's centre, to 1.
    bool is_flat = false;  // One layer of points in the plane, whatever z is.
    std::uint32_t seed = 0;

    struct Nearest {
        Vec3 offset;             // To the nearest point.
        float distance = 0;      // The length of that.
        float next = 0;          // The distance to the second nearest.
        std::uint32_t bits = 0;  // Random, and the same all over the nearest point's region.
    };
    [[nodiscard]] Nearest nearest(Vec3d point) const;
};

}  // namespace pellucid
