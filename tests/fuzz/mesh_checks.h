#pragma once

#include <algorithm>

#include "core/geometry/polygon_mesh.h"
#include "tests/fuzz/fuzzing.h"

namespace pellucid::testing {

/// What the rest of the program relies on in a mesh that a reader has accepted.
inline void insist_on_sound(PolygonMesh polygons) {
    const std::size_t expected = polygons.corners.size() - 2 * polygons.face_sizes.size();
    const Mesh mesh = triangulate(std::move(polygons));
    const auto are_below = [](const std::vector<Triangle>& triangles, std::size_t count) {
        return std::ranges::all_of(
            triangles, [count](Triangle triangle) { return std::ranges::max(triangle) < count; });
    };
    insist(mesh.triangles.size() == expected, "a face of n corners makes n - 2 triangles");
    insist(are_below(mesh.triangles, mesh.positions.size()) &&
               are_below(mesh.normal_triangles, mesh.normals.size()) &&
               are_below(mesh.uv_triangles, mesh.uvs.size()),
           "indices are in range");
    insist(std::ranges::all_of(mesh.positions, [](Vec3d point) { return is_finite(point); }) &&
               std::ranges::all_of(mesh.normals, [](Vec3 normal) { return is_finite(normal); }) &&
               std::ranges::all_of(mesh.uvs, [](Vec2 uv) { return std::isfinite(uv.x + uv.y); }),
           "values are finite");
}

}  // namespace pellucid::testing
