#pragma once

#include "core/geometry/mesh.h"

namespace pellucid {

/// Replaces the normals by smooth ones, shared between equal positions. Each face counts by its
/// angle at the vertex, so the result does not depend on how a polygon was cut into triangles
/// (Thürmer and Wüthrich 1998). Caps are never seen and do not count.
void compute_smooth_normals(Mesh& mesh);

/// For each position of a welded mesh, the mean of the shading normals there, weighted likewise.
std::vector<Vec3> mean_normals(const Mesh& mesh);

}  // namespace pellucid
