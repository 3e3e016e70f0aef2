#include "core/geometry/mesh_normals.h"

#include <span>

#include "core/geometry/weld.h"

namespace pellucid {

void compute_smooth_normals(Mesh& mesh) {
    mesh.normal_triangles = welded_triangles(mesh);
    const std::size_t visible = mesh.triangles.size() - mesh.cap_count;

    std::vector<Vec3d> sums(mesh.positions.size());
    for (const auto& [a, b, c] : std::span(mesh.normal_triangles).first(visible)) {
        const Vec3d ab = mesh.positions[b] - mesh.positions[a];
        const Vec3d ac = mesh.positions[c] - mesh.positions[a];
        const Vec3d perpendicular = cross(ab, ac);
        const double twice_area = length(perpendicular);
        if (twice_area > 0) {
            const Vec3d normal = perpendicular / twice_area;
            const double angle_a = std::atan2(twice_area, dot(ab, ac));
            const double angle_b = std::atan2(twice_area, dot(ab, ab - ac));
            sums[a] += normal * angle_a;
            sums[b] += normal * angle_b;
            sums[c] += normal * (std::numbers::pi - angle_a - angle_b);
        }
    }
    mesh.normals.resize(sums.size());
    std::ranges::transform(sums, mesh.normals.begin(),
                           [](Vec3d sum) { return to_float(normalize_or(sum, {})); });
}

}  // namespace pellucid
