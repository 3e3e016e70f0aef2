#include "core/geometry/mesh_normals.h"

#include <span>

#include "core/geometry/weld.h"

namespace pellucid {
namespace {

/// `normal_at(face, corner, face_normal)` gives what is averaged.
template <class NormalAt>
std::vector<Vec3> average_by_angle(const Mesh& mesh, std::span<const Triangle> welded,
                                   NormalAt normal_at) {
    std::vector<Vec3d> sums(mesh.positions.size());
    for (std::size_t face = 0; face + mesh.cap_count < welded.size(); ++face) {
        const auto [a, b, c] = welded[face];
        const Vec3d ab = mesh.positions[b] - mesh.positions[a];
        const Vec3d ac = mesh.positions[c] - mesh.positions[a];
        const Vec3d perpendicular = cross(ab, ac);
        const double twice_area = length(perpendicular);
        if (twice_area > 0) {
            const Vec3d normal = perpendicular / twice_area;
            const double angle_a = std::atan2(twice_area, dot(ab, ac));
            const double angle_b = std::atan2(twice_area, dot(ab, ab - ac));
            sums[a] += normal_at(face, 0, normal) * angle_a;
            sums[b] += normal_at(face, 1, normal) * angle_b;
            sums[c] += normal_at(face, 2, normal) * (std::numbers::pi - angle_a - angle_b);
        }
    }
    std::vector<Vec3> normals(sums.size());
    std::ranges::transform(sums, normals.begin(),
                           [](Vec3d sum) { return to_float(normalize_or(sum, {})); });
    return normals;
}

}  // namespace

void compute_smooth_normals(Mesh& mesh) {
    mesh.normal_triangles = welded_triangles(mesh);
    mesh.normals = average_by_angle(mesh, mesh.normal_triangles,
                                    [](auto /*face*/, auto /*corner*/, Vec3d own) { return own; });
}

std::vector<Vec3> mean_normals(const Mesh& mesh) {
    return average_by_angle(mesh, mesh.triangles, [&](std::size_t face, int corner, Vec3d own) {
        return mesh.normal_triangles.empty()
                   ? own
                   : normalize_or(to_double(mesh.normals[mesh.normal_triangles[face][corner]]),
                                  own);
    });
}

}  // namespace pellucid
