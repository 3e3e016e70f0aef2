#pragma once

#include <functional>

#include "core/geometry/shape.h"

namespace pellucid {

using UvCorners = std::array<Vec2, 3>;

/// Twice the area, and negative where the UVs are mirrored.
inline double uv_turn(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

/// A rectangle of UV space.
struct UvWindow {
    Vec2 low{infinity, infinity};
    Vec2 high{-infinity, -infinity};

    void include(const UvCorners& corners) {
        for (const Vec2 uv : corners) {
            low = {std::min(low.x, uv.x), std::min(low.y, uv.y)};
            high = {std::max(high.x, uv.x), std::max(high.y, uv.y)};
        }
    }
    [[nodiscard]] Vec2 size() const { return high - low; }
    /// From (0, 0) to (1, 1) across it.
    [[nodiscard]] Vec2 place_of(Vec2 uv) const {
        return {(uv.x - low.x) / size().x, (uv.y - low.y) / size().y};
    }

    /// Visits the texels whose centres lie in a triangle, with their barycentric coordinates.
    void rasterise(const UvCorners& corners, int width, int height,
                   const std::function<void(int x, int y, Vec2 barycentric)>& visit) const;
};

/// Sorts a shape's triangles into pages, on each of which no two share UVs. An island is never
/// split. Caps, and faces with no area in UV, are left out. Throws an `InputError` if there are no
/// UVs, or they cannot tell the shape's points apart.
std::vector<std::vector<std::uint32_t>> uv_pages(const Shape& shape);

}  // namespace pellucid
