#pragma once

#include <span>
#include <vector>

#include "core/geometry/mesh.h"

namespace pellucid {

struct DirectedEdge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
};

struct Caps {
    std::vector<Triangle> triangles;
    std::size_t holes = 0;
};

/// Triangles that run back along each edge of a surface's `rim`, and so close it. They add no
/// vertices. As many of the edges must leave each vertex as arrive at it.
Caps cap_holes(std::span<const Vec3d> positions, std::span<const DirectedEdge> rim);

}  // namespace pellucid
