#pragma once

#include <string_view>

#include "core/geometry/polygon_mesh.h"

namespace pellucid {

/// The faces of a Wavefront OBJ file. Throws InputError, which names the line but not the file.
PolygonMesh parse_obj(std::string_view text);

}  // namespace pellucid
