#pragma once

#include "core/math/vector.h"

namespace pellucid {

/// From a scene's coordinates to the renderer's, which are floats in mm about an origin near the
/// subject, where floats are finest.
struct Placement {
    double mm_per_unit = 1;
    Vec3d origin;  // In scene units.

    [[nodiscard]] Vec3 point(Vec3d p) const { return to_float((p - origin) * mm_per_unit); }
    [[nodiscard]] float length(double units) const {
        return static_cast<float>(units * mm_per_unit);
    }
};

}  // namespace pellucid
