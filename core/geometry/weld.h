#pragma once

#include <span>
#include <vector>

#include "core/geometry/mesh.h"

namespace pellucid {

/// For each position, the index of the first that equals it.
std::vector<std::uint32_t> first_equal_positions(std::span<const Vec3d> positions);

/// The mesh's triangles, with each index replaced by the first that has the same position.
std::vector<Triangle> welded_triangles(const Mesh& mesh);

/// Merges each of the `candidates` (vertex indices) into an earlier one within `tolerance`, if
/// there is any, and returns how many were merged. Only `mesh.triangles` changes.
std::size_t weld_nearby(Mesh& mesh, std::span<const std::uint32_t> candidates, double tolerance);

}  // namespace pellucid
