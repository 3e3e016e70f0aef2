#include "core/geometry/polygon_mesh.h"

#include <span>
#include <utility>

#include "core/geometry/polygon.h"

namespace pellucid {
namespace {

using Corner = PolygonMesh::Corner;

/// Points the corners that lack an attribute at a zero appended to `values`. If all lack it,
/// empties `values` instead.
template <class Value>
void fill_gaps(std::vector<Corner>& corners, std::uint32_t Corner::*index,
               std::vector<Value>& values) {
    std::size_t gaps = 0;
    for (Corner& corner : corners) {
        if (corner.*index == Corner::absent) {
            corner.*index = values.size();
            ++gaps;
        }
    }
    if (gaps == corners.size()) {
        values.clear();
    } else if (gaps > 0) {
        values.emplace_back();
    }
}

}  // namespace

Mesh triangulate(PolygonMesh polygons) {
    fill_gaps(polygons.corners, &Corner::normal, polygons.normals);
    fill_gaps(polygons.corners, &Corner::uv, polygons.uvs);

    Mesh mesh;
    mesh.positions = std::move(polygons.positions);
    mesh.uvs = std::move(polygons.uvs);
    for (const Vec3d& normal : polygons.normals) {
        mesh.normals.push_back(is_finite(normal) ? to_float(normalize_or(normal, {})) : Vec3{});
    }
    mesh.triangles.reserve(polygons.corners.size() - 2 * polygons.face_sizes.size());

    std::span<const Corner> face = polygons.corners;
    std::vector<Vec3d> outline;
    std::vector<Triangle> pieces;
    for (const std::uint32_t size : polygons.face_sizes) {
        outline.clear();
        for (const Corner& corner : face.first(size)) {
            outline.push_back(mesh.positions[corner.position]);
        }
        triangulate_polygon(outline, pieces);
        for (const auto& [a, b, c] : pieces) {
            mesh.triangles.push_back({face[a].position, face[b].position, face[c].position});
            if (!mesh.normals.empty()) {
                mesh.normal_triangles.push_back({face[a].normal, face[b].normal, face[c].normal});
            }
            if (!mesh.uvs.empty()) {
                mesh.uv_triangles.push_back({face[a].uv, face[b].uv, face[c].uv});
            }
        }
        face = face.subspan(size);
    }
    return mesh;
}

PolygonMesh polygons_of(const Mesh& mesh, bool joins_quads) {
    PolygonMesh polygons{mesh.positions, {}, mesh.uvs, {}, {}};
    const auto add_corner = [&](std::size_t face, int i) {
        polygons.corners.push_back(
            {mesh.triangles[face][i], Corner::absent,
             mesh.uv_triangles.empty() ? Corner::absent : mesh.uv_triangles[face][i]});
    };
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        for (int i = 0; i < 3; ++i) {
            add_corner(face, i);
        }
        const auto runs_on = [&](const std::vector<Triangle>& list) {
            return list.empty() ||
                   (list[face + 1][0] == list[face][0] && list[face + 1][1] == list[face][2]);
        };
        const bool is_quad = joins_quads && face + 1 < mesh.triangles.size() &&
                             runs_on(mesh.triangles) && runs_on(mesh.uv_triangles);
        if (is_quad) {
            add_corner(++face, 2);
        }
        polygons.face_sizes.push_back(is_quad ? 4 : 3);
    }
    return polygons;
}

}  // namespace pellucid
