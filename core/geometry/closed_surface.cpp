#include "core/geometry/closed_surface.h"

#include <tuple>

#include "core/geometry/mesh_facts.h"

namespace pellucid {
namespace {

/// Seen from +Z, +1 if `point` is left of the line from `a` to `b` and -1 if right. The ends are
/// put in a fixed order, so that rounding and ties go the same way for both faces on an edge and a
/// ray cannot slip between them.
int side_of(Vec3d a, Vec3d b, Vec3d point) {
    const bool in_order = std::tie(a.x, a.y) < std::tie(b.x, b.y);
    const Vec3d from = in_order ? a : b;
    const Vec3d to = in_order ? b : a;
    return (cross(to - from, point - from).z >= 0) == in_order ? 1 : -1;
}

}  // namespace

ClosedSurface::ClosedSurface(std::span<const Vec3d> positions, std::span<const Triangle> triangles)
    : positions_(positions),
      triangles_(triangles),
      bounds_(measure_size(positions, triangles).bounds),
      resolution_(1 + static_cast<std::size_t>(std::sqrt(triangles.size()) / 4)),
      columns_(square(resolution_)) {
    for (std::uint32_t face = 0; face < triangles.size(); ++face) {
        BoundsD box;
        for (const std::uint32_t vertex : triangles[face]) {
            box.include(positions[vertex]);
        }
        for (std::size_t y = cell_along(1, box.low); y <= cell_along(1, box.high); ++y) {
            for (std::size_t x = cell_along(0, box.low); x <= cell_along(0, box.high); ++x) {
                columns_[y * resolution_ + x].push_back(face);
            }
        }
    }
}

// A ray along +Z from a point outside leaves the body as often as it enters.
bool ClosedSurface::contains(Vec3d point) const {
    if (!bounds_.contains(point)) {
        return false;
    }
    int winding = 0;
    for (const auto face : columns_[cell_along(1, point) * resolution_ + cell_along(0, point)]) {
        const Vec3d a = positions_[triangles_[face][0]];
        const Vec3d b = positions_[triangles_[face][1]];
        const Vec3d c = positions_[triangles_[face][2]];
        const int side = side_of(a, b, point);
        if (side == side_of(b, c, point) && side == side_of(c, a, point) &&
            side * dot(cross(b - a, c - a), a - point) > 0) {
            winding += side;
        }
    }
    return winding != 0;
}

std::size_t ClosedSurface::cell_along(int axis, Vec3d point) const {
    const double share = (point[axis] - bounds_.low[axis]) / bounds_.size()[axis];
    return std::min(static_cast<std::size_t>(share * static_cast<double>(resolution_)),
                    resolution_ - 1);
}

}  // namespace pellucid
