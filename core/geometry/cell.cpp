#include "core/geometry/cell.h"

#include <numeric>

namespace pellucid {
namespace {

/// A ball with more triangles than this is too costly to survey.
constexpr std::size_t most_triangles = 192;
/// An empty ball grows to no more than this many times its radius.
constexpr float most_growth = 3;

struct Face {
    const Cluster* cluster;
    int slot;
    std::uint32_t shape;
    float distance;
};

/// The lowest and highest that the part of a triangle within a cell's ball can be.
std::pair<float, float> heights(const Cell& cell, const Corners& p, Vec3 normal, float radius) {
    const auto [low, high] =
        std::minmax({cell.height_of(p[0]), cell.height_of(p[1]), cell.height_of(p[2])});
    if (normal == Vec3{}) {
        return {low, high};
    }
    // A large triangle is better bounded by the disc in which its plane cuts the ball.
    const float offset = dot(p[0] - cell.centre, normal);
    const float middle = offset * dot(normal, cell.up);
    const float spread =
        safe_sqrt((square(radius) - square(offset)) * squared_length(cross(normal, cell.up)));
    return {std::max(low, middle - spread), std::min(high, middle + spread)};
}

void fit_planes(Cell& cell, std::span<const Face> faces, float radius, float margin) {
    const auto weight_of = [&](const Face& face) { return radius - face.distance; };
    Vec3 normals;
    for (const Face& face : faces) {
        normals += vector_in(face.cluster->face_normal, face.slot) * weight_of(face);
    }
    cell.up = normalize_or(normals, cell.up);

    float least_cosine = 1;
    float total_weight = 0;
    for (const Face& face : faces) {
        const Vec3 normal = vector_in(face.cluster->face_normal, face.slot);
        const auto [low, high] = heights(cell, face.cluster->corners_in(face.slot), normal, radius);
        cell.low = std::min(cell.low, low - margin);
        cell.high = std::max(cell.high, high + margin);
        cell.middle += (low + high) / 2 * weight_of(face);
        total_weight += weight_of(face);
        least_cosine = std::min(least_cosine, dot(normal, cell.up));
    }
    cell.middle /= total_weight;
    if (least_cosine > 0) {
        cell.dive = -safe_sqrt(1 - square(least_cosine)) - 0.01F;
    }
}

/// The faces of a cluster follow one another.
void list_clusters(Cell& cell, std::span<const Face> faces) {
    if (faces.front().shape != faces.back().shape) {
        return;
    }
    cell.shape = faces.front().shape;
    int count = 0;
    for (const Face& face : faces) {
        if (count == 0 || face.cluster != cell.clusters[count - 1]) {
            if (count == Cell::most_clusters) {
                return;
            }
            cell.clusters[count++] = face.cluster;
        }
    }
    cell.cluster_count = count;
}

}  // namespace

Cell Cell::survey(const Geometry& geometry, Vec3 centre, float radius) {
    thread_local std::vector<Face> faces;
    Face closest{nullptr, 0, no_one_shape, most_growth * radius};
    const float& nearest = closest.distance;
    float error = (max_component(abs(centre)) + radius) * Shape::rounding;
    const auto is_near = [&](std::uint32_t index) {
        return length(geometry.shape(index).bounds().nearest(centre) - centre) <
                   std::max(nearest, radius) &&
               !geometry.shape(index).triangles().empty();
    };
    faces.clear();
    for (std::uint32_t index = 0; index < geometry.shapes().size(); ++index) {
        const auto take = [&](const Cluster& cluster, const Row& distances) {
            for (int slot = 0; slot < bundle_size; ++slot) {
                if (distances[slot] < closest.distance) {
                    closest = {&cluster, slot, index, distances[slot]};
                }
                if (distances[slot] < radius) {
                    faces.push_back({&cluster, slot, index, distances[slot]});
                }
            }
            return faces.size() > most_triangles ? 0 : std::max(nearest, radius);
        };
        if (is_near(index)) {
            error = std::max(error, geometry.shape(index).rounding_error());
            geometry.patches(index).visit_near(centre, std::max(nearest, radius), take);
        }
    }

    Cell cell{centre};
    if (faces.size() > most_triangles) {
        return cell;
    }
    const float margin = 4 * error;  // Beyond any surface point's clearance.
    cell.radius = std::max(std::max(nearest, radius) - margin, 0.0F);
    if (!faces.empty()) {
        fit_planes(cell, faces, radius, margin);
        list_clusters(cell, faces);
    } else if (closest.cluster != nullptr) {
        cell.shape = closest.shape;
        cell.up = normalize_or(vector_in(closest.cluster->face_normal, closest.slot), cell.up);
    }
    return cell;
}

}  // namespace pellucid
