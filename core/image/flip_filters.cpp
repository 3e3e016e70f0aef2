#include "core/image/flip_filters.h"

#include <numeric>

namespace pellucid {
namespace {

using Kernel = std::vector<float>;
using Plane = Grid<float>;

/// A term of a contrast sensitivity function: a sqrt(pi / b) exp(-pi^2 r^2 / b), r in degrees.
struct Sensitivity {
    float a;
    float b;

    [[nodiscard]] float deviation() const { return std::sqrt(b / 2) / pi; }
    [[nodiscard]] float peak() const { return a * std::sqrt(pi / b); }
};

constexpr Sensitivity to_luminance{1, 0.0047F};
constexpr Sensitivity to_red_green{1, 0.0053F};
constexpr std::array<Sensitivity, 2> to_blue_yellow{{{34.1F, 0.04F}, {13.5F, 0.025F}}};
constexpr float feature_deviation = 0.082F / 2;  // Degrees.

int radius_for(float deviation) { return static_cast<int>(std::ceil(3 * deviation)); }

/// A Gaussian times a function of the offset in deviations.
template <class Factor>
Kernel gaussian(float deviation, int radius, Factor factor) {
    Kernel kernel;
    for (int offset = -radius; offset <= radius; ++offset) {
        const float x = static_cast<float>(offset) / deviation;
        kernel.push_back(factor(x) * std::exp(-x * x / 2));
    }
    return kernel;
}

/// Makes the positive weights sum to 1, and any negative ones to -1.
Kernel balanced(Kernel kernel) {
    float positive = 0;
    float negative = 0;
    for (const float weight : kernel) {
        (weight > 0 ? positive : negative) += std::abs(weight);
    }
    for (float& weight : kernel) {
        weight /= weight < 0 ? negative : positive;
    }
    return kernel;
}

/// Convolves along one axis, and trims `reach` pixels from both ends of it.
Plane convolve(const Plane& plane, const Kernel& kernel, int reach, bool is_down) {
    constexpr float negligible = 1e-9F;
    const int radius = static_cast<int>(kernel.size() / 2);
    Plane result(plane.width - (is_down ? 0 : 2 * reach), plane.height - (is_down ? 2 * reach : 0));
    const int width = result.width;
    for (int y = 0; y < result.height; ++y) {
        float* const out = &result.at(0, y);
        for (int tap = -radius; tap <= radius; ++tap) {
            const float weight = kernel[tap + radius];
            if (std::abs(weight) < negligible) {
                continue;
            }
            const float* const in =
                is_down ? &plane.at(0, y + reach + tap) : &plane.at(reach + tap, y);
            for (int x = 0; x < width; ++x) {
                out[x] += weight * in[x];
            }
        }
    }
    return result;
}

Plane magnitude(Plane x, const Plane& y) {
    std::ranges::transform(x.pixels, y.pixels, x.pixels.begin(),
                           [](float a, float b) { return std::sqrt(a * a + b * b); });
    return x;
}

}  // namespace

FlipFilters::FlipFilters(float pixels_per_degree)
    : reach_(radius_for(to_blue_yellow[0].deviation() * pixels_per_degree)) {
    const auto one = [](float /*x*/) { return 1.0F; };
    const auto blur = [&](const Sensitivity& term) {
        return gaussian(term.deviation() * pixels_per_degree, reach_, one);
    };
    luminance_ = balanced(blur(to_luminance));
    red_green_ = balanced(blur(to_red_green));

    // Each of the two passes carries the square root of its term's weight.
    float total = 0;
    for (int i = 0; i < 2; ++i) {
        blue_yellow_[i] = blur(to_blue_yellow[i]);
        total += to_blue_yellow[i].peak() *
                 square(std::accumulate(blue_yellow_[i].begin(), blue_yellow_[i].end(), 0.0F));
    }
    for (int i = 0; i < 2; ++i) {
        for (float& weight : blue_yellow_[i]) {
            weight *= std::sqrt(to_blue_yellow[i].peak() / total);
        }
    }

    const float deviation = feature_deviation * pixels_per_degree;
    const int radius = radius_for(deviation);
    smooth_ = balanced(gaussian(deviation, radius, one));
    slope_ = balanced(gaussian(deviation, radius, [](float x) { return -x; }));
    bend_ = balanced(gaussian(deviation, radius, [](float x) { return x * x - 1; }));
}

Percept FlipFilters::perceive(const std::array<Grid<float>, 3>& opponents) const {
    const auto across = [&](const Plane& plane, const Kernel& kernel) {
        return convolve(plane, kernel, reach_, false);
    };
    const auto down = [&](const Plane& plane, const Kernel& kernel) {
        return convolve(plane, kernel, reach_, true);
    };
    const auto blur = [&](const Plane& plane, const Kernel& kernel) {
        return down(across(plane, kernel), kernel);
    };

    Plane blue_yellow = blur(opponents[2], blue_yellow_[0]);
    std::ranges::transform(blue_yellow.pixels, blur(opponents[2], blue_yellow_[1]).pixels,
                           blue_yellow.pixels.begin(), std::plus{});
    const Plane& luminance = opponents[0];
    const Plane smoothed = across(luminance, smooth_);
    const auto feature = [&](const Kernel& kernel) {
        return magnitude(down(across(luminance, kernel), smooth_), down(smoothed, kernel));
    };
    return {{blur(luminance, luminance_), blur(opponents[1], red_green_), std::move(blue_yellow)},
            feature(slope_),
            feature(bend_)};
}

}  // namespace pellucid
