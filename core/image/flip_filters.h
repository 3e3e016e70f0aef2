#pragma once

#include <array>
#include <vector>

#include "core/image/image.h"

namespace pellucid {

/// What FLIP's viewer sees, pixel by pixel.
struct Percept {
    /// With the detail removed that the eye cannot resolve: Y, X - Y and Y - Z, relative to white.
    std::array<Grid<float>, 3> opponents;
    Grid<float> edges;  // The strength of features in the luminance.
    Grid<float> points;
};

/// FLIP's models of contrast sensitivity and of feature detection. Every kernel is a Gaussian, a
/// derivative of one or a sum of two, so each runs as a pass across and a pass down.
class FlipFilters {
public:
    explicit FlipFilters(float pixels_per_degree);

    /// How many pixels the kernels reach to each side.
    [[nodiscard]] int reach() const { return reach_; }
    /// The result lacks the `reach` pixels at each edge of the planes, which are those of
    /// `Percept`.
    [[nodiscard]] Percept perceive(const std::array<Grid<float>, 3>& opponents) const;

private:
    using Kernel = std::vector<float>;

    int reach_;
    Kernel luminance_;
    Kernel red_green_;
    std::array<Kernel, 2> blue_yellow_;
    Kernel smooth_;
    Kernel slope_;
    Kernel bend_;
};

}  // namespace pellucid
