#pragma once

#include "core/math/vector.h"

namespace pellucid {

struct Ray {
    Vec3 origin;
    Vec3 direction;          // Unit length.
    float reach = infinity;  // mm

    [[nodiscard]] Vec3 at(float distance) const { return origin + direction * distance; }
};

}  // namespace pellucid
