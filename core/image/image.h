#pragma once

#include <vector>

#include "core/math/rgb.h"

namespace pellucid {

/// A grid of values, row by row from the top left.
template <class T>
struct Grid {
    int width = 0;
    int height = 0;
    std::vector<T> pixels;

    Grid() = default;
    Grid(int columns, int rows, T fill = {})
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

    [[nodiscard]] const T& at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * width + x];
    }
    T& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

using Image = Grid<Rgb>;

}  // namespace pellucid
