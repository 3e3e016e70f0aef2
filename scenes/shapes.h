#pragma once

#include "core/geometry/transform.h"
#include "core/parameters/catalog.h"

namespace pellucid {

/// A shape as the scene gives it: transformed, in scene units.
struct ShapeDraft {
    Mesh mesh;
    int priority = 0;
    Transform transform{};  // What has been applied to it.
};

/// The context is the size of a scene unit in mm.
const Catalog<ShapeDraft, double>& shape_catalog();

}  // namespace pellucid
