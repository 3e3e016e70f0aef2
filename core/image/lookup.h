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
inline Rgb interpolate(const Image& image, Vec2 at, Edge across, Edge down) {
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

}  // namespace pellucid
