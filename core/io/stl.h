#pragma once

#include <string_view>

#include "core/geometry/polygon_mesh.h"

namespace pellucid {

/// The facets of an ASCII or binary STL file, with equal corners made one vertex. Their normals are
/// not read: the winding says the same, and is more often right. Throws InputError, which names the
/// place but not the file.
PolygonMesh parse_stl(std::string_view bytes);

}  // namespace pellucid
