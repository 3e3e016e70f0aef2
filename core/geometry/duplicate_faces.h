#pragma once

#include <span>
#include <vector>

#include "core/geometry/edges.h"

namespace pellucid {

/// Flags all but the first of the triangles over the same three vertices, whichever way they are
/// wound. Copies that form a wall between two closed bodies are spared, since each needs its own.
std::vector<bool> find_duplicate_faces(std::span<const Triangle> triangles, const Edges& edges);

}  // namespace pellucid
