#pragma once

#include <filesystem>

#include "core/geometry/mesh.h"

namespace pellucid {

/// Reads an OBJ or PLY file, chosen by its extension, as one mesh of at least one triangle.
/// Materials, groups, points and lines are ignored, and nothing is welded or repaired.
/// Throws InputError.
Mesh read_mesh(const std::filesystem::path& path);

}  // namespace pellucid
