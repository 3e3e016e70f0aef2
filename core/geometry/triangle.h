#pragma once

#include "core/geometry/shape.h"

namespace pellucid {

/// Perpendicular to the triangle, outward, and as long as twice its area.
inline Vec3 area_normal(const Corners& p) { return cross(p[1] - p[0], p[2] - p[0]); }

/// Worked out in double, since a sliver's normal is otherwise too rough to offset a ray along.
inline Vec3 unit_normal(const Corners& p, Vec3 if_degenerate) {
    const Vec3d first = to_double(p[0]);
    return to_float(normalize_or(cross(to_double(p[1]) - first, to_double(p[2]) - first),
                                 to_double(if_degenerate)));
}

/// Whether an edge of either triangle touches the other.
bool triangles_cross(const Corners& a, const Corners& b);

}  // namespace pellucid
