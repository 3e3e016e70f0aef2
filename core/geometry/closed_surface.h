#pragma once

#include <span>
#include <vector>

#include "core/geometry/mesh.h"

namespace pellucid {

/// Tells which points a closed surface encloses, whichever way it is wound. It refers to the
/// positions and triangles, and does not copy them.
class ClosedSurface {
public:
    ClosedSurface(std::span<const Vec3d> positions, std::span<const Triangle> triangles);

    /// For a point on the surface, either answer may come.
    [[nodiscard]] bool contains(Vec3d point) const;

private:
    [[nodiscard]] std::size_t cell_along(int axis, Vec3d point) const;

    std::span<const Vec3d> positions_;
    std::span<const Triangle> triangles_;
    BoundsD bounds_;
    std::size_t resolution_;
    std::vector<std::vector<std::uint32_t>> columns_;  // The faces over each cell of a grid in XY.
};

}  // namespace pellucid
