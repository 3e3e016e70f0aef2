#pragma once

#include <span>

#include "core/geometry/mesh.h"

namespace pellucid {

/// Measurements in the mesh's own units. Caps count like any other triangle.
struct MeshFacts {
    std::size_t triangles = 0;
    BoundsD bounds;  // Of the vertices that triangles use.
    double area = 0;
    double volume = 0;  // Negative if wound inward; means little unless the mesh is closed.
    std::size_t boundary_edges = 0;  // Edges used once, after welding equal positions.
};

MeshFacts measure(const Mesh& mesh);

/// All but `boundary_edges`, which is the costly one, for any triangles over `positions`.
MeshFacts measure_size(std::span<const Vec3d> positions, std::span<const Triangle> triangles);

/// The triangle's normal, as long as its area is large.
inline Vec3d area_vector(std::span<const Vec3d> positions, Triangle triangle) {
    const Vec3d origin = positions[triangle[0]];
    return 0.5 * cross(positions[triangle[1]] - origin, positions[triangle[2]] - origin);
}

}  // namespace pellucid
