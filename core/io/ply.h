#pragma once

#include <string_view>

#include "core/geometry/polygon_mesh.h"

namespace pellucid {

/// The faces of an ASCII or binary PLY file. Throws InputError, which names the place but not the
/// file.
PolygonMesh parse_ply(std::string_view bytes);

}  // namespace pellucid
