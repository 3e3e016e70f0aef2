#pragma once

#include "core/geometry/mesh.h"
#include "core/parameters/format.h"

namespace pellucid {

/// An affine map, composed in double from a list of steps.
struct Transform {
    std::array<double, 12> columns{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};  // Of a 3 by 4 matrix.

    /// A mirrored mesh is wound afresh, so that its outside stays outside.
    void apply(Mesh& mesh) const;
};

PELLUCID_DECLARE_FORMAT(Transform, "list of steps");

}  // namespace pellucid
