#pragma once

#include "core/geometry/shape.h"

namespace pellucid {

/// Perpendicular to the triangle, outward, and as long as twice its area.
inline Vec3 area_normal(const Corners& p) { return cross(p[1] - p[0], p[2] - p[0]); }

inline Vec3 centroid(const Corners& p) { return (p[0] + p[1] + p[2]) / 3; }

float squared_distance(Vec3 point, const Corners& triangle);

/// Whether an edge of either triangle touches the other.
bool triangles_cross(const Corners& a, const Corners& b);

}  // namespace pellucid
