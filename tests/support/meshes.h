#pragma once

#include "core/geometry/mesh.h"

namespace pellucid::testing {

/// Whether every pair of vertex indices is an edge equally often in both directions.
bool is_watertight(const Mesh& mesh);

}  // namespace pellucid::testing
