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

/// The mean of many colours, summed in double.
class RgbMean {
public:
    void add(Rgb value) {
        for (int channel = 0; channel < 3; ++channel) {
            sums_[channel] += value[channel];
        }
        ++count_;
    }
    [[nodiscard]] Rgb value() const {
        const auto mean_of = [&](int channel) {
            return static_cast<float>(sums_[channel] / count_);
        };
        return {mean_of(0), mean_of(1), mean_of(2)};
    }

private:
    std::array<double, 3> sums_{};
    double count_ = 0;
};

inline Rgb average(const Image& image) {
    RgbMean mean;
    for (const Rgb pixel : image.pixels) {
        mean.add(pixel);
    }
    return mean.value();
}

}  // namespace pellucid
