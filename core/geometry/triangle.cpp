#include "core/geometry/triangle.h"

namespace pellucid {
namespace {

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

bool triangles_cross(const Corners& a, const Corners& b) {
    return an_edge_pierces(a, b) || an_edge_pierces(b, a);
}

}  // namespace pellucid
