#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry/mesh.h"

namespace pellucid {

/// Faces with any number of corners, as mesh files store them.
struct PolygonMesh {
    /// Indices into the three lists of values.
    struct Corner {
        static constexpr std::uint32_t absent = std::numeric_limits<std::uint32_t>::max();
        std::uint32_t position = 0;
        std::uint32_t normal = absent;
        std::uint32_t uv = absent;
    };

    std::vector<Vec3d> positions;
    std::vector<Vec3d> normals;  // Of any length.
    std::vector<Vec2> uvs;

    std::vector<Corner> corners;            // One face after another.
    std::vector<std::uint32_t> face_sizes;  // Each at least 3.
};

/// Where only some corners have a normal or a UV, the others get the face's normal and (0, 0).
Mesh triangulate(PolygonMesh polygons);

/// Leaves out the normals. With `joins_quads`, a triangle (a, b, c) that is followed by (a, c, d)
/// makes one face with it, which gives the built-in shapes their quads back.
PolygonMesh polygons_of(const Mesh& mesh, bool joins_quads);

}  // namespace pellucid
