#include "core/geometry/triangle.h"

namespace pellucid {
namespace {

/// From the origin.
float squared_distance_to_edge(Vec3 from, Vec3 to) {
    const Vec3 edge = to - from;
    const float along = -dot(from, edge) / std::max(squared_length(edge), 1e-30F);
    return squared_length(from + edge * std::min(std::max(along, 0.0F), 1.0F));
}

bool an_edge_pierces(const Corners& edges, const Corners& face) {
    const Vec3 normal = area_normal(face);
    for (int i = 0; i < 3; ++i) {
        const Vec3 from = edges[i];
        const Vec3 to = edges[(i + 1) % 3];
        const float before = dot(from - face[0], normal);
        const float after = dot(to - face[0], normal);
        if ((before > 0) == (after > 0)) {
            continue;
        }
        const Vec3 point = from + (to - from) * (before / (before - after));
        const auto inside = [&](int a, int b) {
            return dot(cross(face[a] - point, face[b] - point), normal) >= 0;
        };
        if (inside(0, 1) && inside(1, 2) && inside(2, 0)) {
            return true;
        }
    }
    return false;
}

}  // namespace

float squared_distance(Vec3 point, const Corners& triangle) {
    const Vec3 a = triangle[0] - point;
    const Vec3 b = triangle[1] - point;
    const Vec3 c = triangle[2] - point;
    const Vec3 normal = area_normal(triangle);
    if (std::min({dot(cross(a, b - a), normal), dot(cross(b, c - b), normal),
                  dot(cross(c, a - c), normal)}) > 0) {
        return square(dot(a, normalize_or(normal, {})));
    }
    return std::min({squared_distance_to_edge(a, b), squared_distance_to_edge(b, c),
                     squared_distance_to_edge(c, a)});
}

bool triangles_cross(const Corners& a, const Corners& b) {
    return an_edge_pierces(a, b) || an_edge_pierces(b, a);
}

}  // namespace pellucid
