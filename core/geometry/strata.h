#pragma once

#include "core/geometry/cell.h"

// The surfaces that lie at a given depth inside a body, found exactly from its triangles.

namespace pellucid {

/// The distance in mm from a point to a shape's nearest triangle, or `limit` if that is less.
float depth_within(const Geometry& geometry, std::uint32_t shape, Vec3 point, float limit);

struct StratumExit {
    float distance = 0;  // mm
    int step = 0;        // 1 through the stratum's bottom, -1 through its top.
};

/// Where a ray of finite reach first leaves the stratum that it starts in, if it does. The body's
/// own surface does not count as a top. A cell about the ray may spare a search.
std::optional<StratumExit> leave_stratum(const Geometry& geometry, const Ray& ray,
                                         const Stratum& stratum, const Cell& cell = {});

}  // namespace pellucid
