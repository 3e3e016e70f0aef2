#pragma once

#include <tuple>

#include "core/image/image.h"
#include "core/math/vector.h"

namespace pellucid {

/// What lies beyond an image's edge.
enum class Edge { repeat, clamp };

inline int wrap_index(int index, int size, Edge edge) {
    if (index >= 0 && index < size) {
        return index;
    }
    return edge == Edge::clamp ? std::clamp(index, 0, size - 1) : (index % size + size) % size;
}

/// Bilinear interpolation. `at` runs from (0, 0) at the top left corner to (1, 1).
template <class T>
T interpolate(const Grid<T>& image, Vec2 at, Edge across, Edge down) {
    const auto split = [](float position, int size, Edge edge) {
        const float inside = edge == Edge::clamp ? std::clamp(position, 0.0F, 1.0F)
                                                 : position - std::floor(position);
        const float texel = inside * static_cast<float>(size) - 0.5F;
        const int before = static_cast<int>(texel + 1.0F) - 1;
        return std::tuple{wrap_index(before, size, edge), wrap_index(before + 1, size, edge),
                          texel - static_cast<float>(before)};
    };
    const auto [left, right, s] = split(at.x, image.width, across);
    const auto [top, bottom, t] = split(at.y, image.height, down);
    return mix(mix(image.at(left, top), image.at(right, top), s),
               mix(image.at(left, bottom), image.at(right, bottom), s), t);
}

/// The same for a table whose first and last entries lie at 0 and 1.
template <class T>
T between_nodes(const Grid<T>& table, Vec2 at) {
    const auto to_centres = [](float position, int size) {
        return (std::clamp(position, 0.0F, 1.0F) * static_cast<float>(size - 1) + 0.5F) /
               static_cast<float>(size);
    };
    return interpolate(table, {to_centres(at.x, table.width), to_centres(at.y, table.height)},
                       Edge::clamp, Edge::clamp);
}

}  // namespace pellucid
