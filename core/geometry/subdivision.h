#pragma once

#include <optional>

#include "core/geometry/polygon_mesh.h"

namespace pellucid {

enum class Subdivision { none, catmull_clark, loop };

/// The limit surface of a control mesh, with its exact normals, after each edge has been halved
/// `levels` times. Without `levels`, that is as often as a few hundred thousand triangles allow.
///
/// Equal positions are one vertex. Open rims and their corners stay in place, and so do UV seams.
/// Throws InputError if there would be too many triangles.
Mesh subdivide(PolygonMesh control, Subdivision scheme, std::optional<int> levels);

}  // namespace pellucid
