#pragma once

#include <functional>

#include "core/geometry/mesh.h"

// Dicing halves a triangle's longest edge until none is too long. Whether an edge is halved depends
// on its two ends alone, so the faces on both sides of it agree and no change of rate can open a
// crack.

namespace pellucid {

/// The longest edge wanted about a point. It must change by less than the distance moved.
using EdgeLength = std::function<double(Vec3d)>;

struct Diced {
    /// Normals and UVs share their indices. A mesh that was flat-shaded gets its faces' normals.
    Mesh mesh;
    /// For each position after the original ones, the two earlier ones that it lies midway between.
    std::vector<std::array<std::uint32_t, 2>> parents;
};

/// The mesh must be welded, with no collapsed face. Its shape does not change. Caps are divided
/// only as far as their rims are.
Diced dice(const Mesh& mesh, const EdgeLength& edge_length);

/// How many triangles `dice` would make outside the caps. It takes no memory, and gives up soon
/// after passing `limit`.
std::size_t count_diced(const Mesh& mesh, const EdgeLength& edge_length, std::size_t limit);

}  // namespace pellucid
