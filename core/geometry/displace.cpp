#include "core/geometry/displace.h"

#include <tbb/parallel_for.h>

#include "core/geometry/edges.h"
#include "core/geometry/mesh_facts.h"
#include "core/geometry/mesh_normals.h"

namespace pellucid {
namespace {

/// As a share of the mesh's diagonal: how far from a hard edge the direction of displacement leans
/// towards the face beyond it. Were it to turn more abruptly, the surface would fold.
constexpr double lean_width = 1.0 / 8;
/// The cosine of that lean, below which a mitre is cut short.
constexpr double sharpest_mitre = 0.5;

struct DirectedMesh {
    Mesh mesh;
    std::vector<Vec3> directions;  // One for each position, of any length.
};

DirectedMesh dice_with_directions(const Mesh& mesh, const EdgeLength& edge_length) {
    const double coarse_edge =
        lean_width * length(measure_size(mesh.positions, mesh.triangles).bounds.size());
    const Mesh coarse =
        dice(mesh, [&](Vec3d point) { return std::max(edge_length(point), coarse_edge); }).mesh;
    std::vector<Vec3> directions = mean_normals(coarse);
    Diced fine = dice(coarse, edge_length);
    directions.reserve(fine.mesh.positions.size());
    for (const auto& [a, b] : fine.parents) {
        directions.push_back((directions[a] + directions[b]) / 2);
    }
    return {std::move(fine.mesh), std::move(directions)};
}

/// The spacing of the vertices about a triangle, in each space. Finer detail would only alias.
Footprint spacing_of(const Mesh& mesh, std::span<const Vec3> in_object, std::uint32_t face) {
    const auto [a, b, c] = mesh.triangles[face];
    const Vec3d first = mesh.positions[b] - mesh.positions[a];
    const Vec3d second = mesh.positions[c] - mesh.positions[a];
    const double width = std::sqrt(length(cross(first, second)));
    Footprint spacing{.object = std::sqrt(
                          length(cross(in_object[b] - in_object[a], in_object[c] - in_object[a]))),
                      .world = static_cast<float>(width)};
    if (!mesh.uv_triangles.empty() && width > 0) {
        const Triangle& at = mesh.uv_triangles[face];
        const Vec2 along_first = mesh.uvs[at[1]] - mesh.uvs[at[0]];
        const Vec2 along_second = mesh.uvs[at[2]] - mesh.uvs[at[0]];
        const auto change = [&](double on_first, double on_second) {
            return static_cast<float>(length(second * on_first - first * on_second) / width);
        };
        spacing.uv = {change(along_first.x, along_second.x), change(along_first.y, along_second.y)};
    }
    return spacing;
}

/// A half-edge that starts at each of a diced mesh's corners, other than those of its caps.
std::vector<HalfEdge> visible_corners(const Mesh& mesh) {
    std::vector<bool> seen(mesh.normals.size());
    std::vector<HalfEdge> corners;
    for (HalfEdge half = 0; half < 3 * (mesh.triangles.size() - mesh.cap_count); ++half) {
        if (const std::uint32_t corner = start_of(half, mesh.normal_triangles); !seen[corner]) {
            seen[corner] = true;
            corners.push_back(half);
        }
    }
    return corners;
}

/// How far each position goes along its direction. Where its corners disagree, as across a UV
/// seam, it takes their mean.
std::vector<float> distances(const DirectedMesh& diced, std::span<const Vec3> in_object,
                             const Texture& height, const Host& host) {
    const Mesh& mesh = diced.mesh;
    const std::vector<HalfEdge> corners = visible_corners(mesh);
    std::vector<float> asked(corners.size());
    tbb::parallel_for(std::size_t{0}, corners.size(), [&](std::size_t i) {
        const std::uint32_t position = start_of(corners[i], mesh.triangles);
        const std::uint32_t corner = start_of(corners[i], mesh.normal_triangles);
        const Site site{mesh.uvs.empty() ? Vec2{} : mesh.uvs[corner],
                        to_double(in_object[position]), mesh.positions[position], &host};
        // A leaning vertex goes further, so that it still rises by the height above its own face.
        const auto in_object_space = [&](Vec3 normal) {
            return normalize_or(host.to_world.transposed(to_double(normal)), {});
        };
        const double lean =
            dot(in_object_space(diced.directions[position]), in_object_space(mesh.normals[corner]));
        asked[i] = height.scalar_at(site, spacing_of(mesh, in_object, face_of(corners[i]))) /
                   static_cast<float>(std::max(lean, sharpest_mitre));
    });

    std::vector<float> means(mesh.positions.size());
    std::vector<float> counts(mesh.positions.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::uint32_t position = start_of(corners[i], mesh.triangles);
        means[position] += (asked[i] - means[position]) / ++counts[position];
    }
    return means;
}

}  // namespace

std::vector<Vec3> displace(Mesh& mesh, const Texture& height, const Host& host,
                           const EdgeLength& edge_length) {
    DirectedMesh diced = dice_with_directions(mesh, edge_length);
    std::vector<Vec3d>& positions = diced.mesh.positions;
    const Transform to_object = host.to_world.inverse();
    std::vector<Vec3> in_object(positions.size());
    std::ranges::transform(positions, in_object.begin(),
                           [&](Vec3d position) { return to_float(to_object.point(position)); });

    const std::vector<float> distance = distances(diced, in_object, height, host);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (!std::isfinite(distance[i])) {
            throw InputError("the height is not finite everywhere; check the texture's arithmetic");
        }
        const Vec3d direction =
            normalize_or(host.to_world.transposed(to_double(diced.directions[i])), {});
        positions[i] += host.to_world.vector(direction) * distance[i];
    }
    mesh = std::move(diced.mesh);
    return in_object;
}

}  // namespace pellucid
