#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/math/vector.h"

namespace pellucid {

/// Three indices, anticlockwise when seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// Triangles as a file or a generator gives them. Normals and UVs have indices of their own, so
/// that a hard edge or a UV seam does not tear the surface. Positions are double until the scene
/// has been recentred.
struct Mesh {
    std::vector<Vec3d> positions;
    std::vector<Triangle> triangles;

    std::vector<Vec3> normals;               // Unit length; zero stands for the face's own.
    std::vector<Triangle> normal_triangles;  // One per triangle, or none for flat shading.

    std::vector<Vec2> uvs;               // v = 0 is the bottom of an image.
    std::vector<Triangle> uv_triangles;  // One per triangle, or none.

    /// The last `cap_count` triangles close holes: they hold a medium in but are never seen.
    std::size_t cap_count = 0;
};

}  // namespace pellucid
