#pragma once

#include "core/geometry/mesh.h"
#include "core/parameters/format.h"

namespace pellucid {

/// An affine map, composed in double from a list of steps.
struct Transform {
    std::array<double, 12> columns{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};  // Of a 3 by 4 matrix.

    [[nodiscard]] Vec3d vector(Vec3d v) const {
        return column(0) * v.x + column(1) * v.y + column(2) * v.z;
    }
    [[nodiscard]] Vec3d point(Vec3d p) const { return vector(p) + column(3); }
    /// By the transpose, which takes a normal back to where the map came from.
    [[nodiscard]] Vec3d transposed(Vec3d v) const {
        return {dot(column(0), v), dot(column(1), v), dot(column(2), v)};
    }
    [[nodiscard]] Vec3d column(std::size_t i) const {
        return {columns[3 * i], columns[3 * i + 1], columns[3 * i + 2]};
    }
    [[nodiscard]] Transform inverse() const;

    /// A mirrored mesh is wound afresh, so that its outside stays outside.
    void apply(Mesh& mesh) const;
};

PELLUCID_DECLARE_FORMAT(Transform, "list of steps");

}  // namespace pellucid
