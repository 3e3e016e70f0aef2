#pragma once

#include <filesystem>

#include "core/geometry/polygon_mesh.h"

namespace pellucid {

/// Reads an OBJ, PLY, STL or glTF file, chosen by its extension, as one mesh of at least one face.
/// Materials, groups, points and lines are ignored, and nothing is repaired.
/// Throws InputError.
PolygonMesh read_polygons(const std::filesystem::path& path);

/// The same, cut into triangles.
Mesh read_mesh(const std::filesystem::path& path);

}  // namespace pellucid
