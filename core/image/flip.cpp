#include "core/image/flip.h"

#include <tbb/parallel_for.h>

#include <bit>
#include <cstdint>
#include <numbers>

#include "core/image/flip_filters.h"

namespace pellucid {
namespace {

// The loops over pixels here have no branches, so that the compiler can vectorise them.

float clip(float x) { return std::min(std::max(x, 0.0F), 1.0F); }

float luminance(Rgb c) { return sum(c * Rgb{0.2125862F, 0.7151703F, 0.0722005F}) / 0.999957F; }

/// CIE XYZ, with each of the three relative to that of white.
Rgb to_xyz(Rgb c) {
    return {sum(c * Rgb{0.4123866F, 0.3575915F, 0.1804505F}) / 0.9504286F, luminance(c),
            sum(c * Rgb{0.0193260F, 0.1191972F, 0.9503725F}) / 1.0888957F};
}

/// The inverse of `to_xyz`.
Rgb from_xyz(Rgb relative) {
    const Rgb c = relative * Rgb{0.9504286F, 0.999957F, 1.0888957F};
    return {sum(c * Rgb{3.2410033F, -1.5373990F, -0.4986159F}),
            sum(c * Rgb{-0.9692243F, 1.8759301F, 0.0415542F}),
            sum(c * Rgb{0.0556394F, -0.2040112F, 1.0571489F})};
}

/// For x above 0. A third of a float's bits is near its cube root, and Halley's method does the
/// rest.
float cube_root(float x) {
    const auto bits = static_cast<float>(std::bit_cast<std::int32_t>(x));
    auto root = std::bit_cast<float>(static_cast<std::int32_t>(bits * (1.0F / 3) + 709921077.0F));
    for (int step = 0; step < 2; ++step) {
        const float cube = root * root * root;
        root *= (cube + 2 * x) / (2 * cube + x);
    }
    return root;
}

/// CIELAB, with a and b scaled by the lightness for the Hunt effect: dark colours look duller.
[[gnu::always_inline]] inline Rgb to_hunt_lab(Rgb colour) {
    constexpr float knee = 6.0F / 29;
    const auto compress = [](float t) {
        constexpr float toe = knee * knee * knee;
        return cube_root(std::max(t, toe)) + std::min(t - toe, 0.0F) / (3 * knee * knee);
    };
    const Rgb xyz = to_xyz(colour);
    const float y = compress(xyz[1]);
    const float lightness = 116 * y - 16;
    return {lightness, 5 * lightness * (compress(xyz[0]) - y),
            2 * lightness * (y - compress(xyz[2]))};
}

/// The HyAB distance, which suits large differences of colour.
float distance_between(Rgb a, Rgb b) {
    return std::abs(a[0] - b[0]) + std::sqrt(square(a[1] - b[1]) + square(a[2] - b[2]));
}

/// Each pixel's colour in the space of `to_hunt_lab`, in place of its opponent channels.
void convert_to_lab(std::array<Grid<float>, 3>& planes) {
    float* const first = planes[0].pixels.data();
    float* const second = planes[1].pixels.data();
    float* const third = planes[2].pixels.data();
    for (std::size_t i = 0, count = planes[0].pixels.size(); i < count; ++i) {
        const Rgb colour = from_xyz({second[i] + first[i], first[i], first[i] - third[i]});
        const Rgb lab = to_hunt_lab({clip(colour[0]), clip(colour[1]), clip(colour[2])});
        first[i] = lab[0];
        second[i] = lab[1];
        third[i] = lab[2];
    }
}

/// Raises each pixel of `worst` to the error between two percepts, if that is greater.
void keep_worst(Percept a, Percept b, Grid<float>& worst) {
    constexpr float power = 0.7F;
    // The first 40% of the way from green to blue takes 95% of the scale.
    const float farthest =
        std::pow(distance_between(to_hunt_lab({0, 1, 0}), to_hunt_lab({0, 0, 1})), power);
    convert_to_lab(a.opponents);
    convert_to_lab(b.opponents);
    for (std::size_t i = 0; i < worst.pixels.size(); ++i) {
        const auto lab = [i](const Percept& p) {
            return Rgb{p.opponents[0].pixels[i], p.opponents[1].pixels[i],
                       p.opponents[2].pixels[i]};
        };
        const float share = std::pow(distance_between(lab(a), lab(b)), power) / farthest;
        const float colour = std::min(share * 0.95F / 0.4F, 0.95F + (share - 0.4F) * 0.05F / 0.6F);
        const float feature = std::max(std::abs(a.edges.pixels[i] - b.edges.pixels[i]),
                                       std::abs(a.points.pixels[i] - b.points.pixels[i]));
        const float error = std::pow(colour, 1 - std::sqrt(feature / std::numbers::sqrt2_v<float>));
        worst.pixels[i] = std::max(worst.pixels[i], std::min(error, 1.0F));
    }
}

/// Narkowicz's fit to the ACES curve is (a x^2 + b x) / (c x^2 + d x + e), here with x at 60%.
constexpr float aces_a = 0.36F * 2.51F;
constexpr float aces_b = 0.6F * 0.03F;
constexpr float aces_c = 0.36F * 2.43F;
constexpr float aces_d = 0.6F * 0.59F;
constexpr float aces_e = 0.14F;

float aces(float radiance) {
    const float x = std::min(std::max(radiance, 0.0F), 1e6F);
    return clip(x * (aces_a * x + aces_b) / (x * (aces_c * x + aces_d) + aces_e));
}

using Planes = std::array<Grid<float>, 3>;

/// The channels of a rectangle of a picture. Pixels at the picture's edges repeat beyond them.
Planes cut_out(const Image& image, int left, int top, int width, int height) {
    Planes planes;
    planes.fill({width, height});
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Rgb pixel = image.at(std::clamp(left + x, 0, image.width - 1),
                                       std::clamp(top + y, 0, image.height - 1));
            for (int channel = 0; channel < 3; ++channel) {
                planes[channel].at(x, y) = pixel[channel];
            }
        }
    }
    return planes;
}

/// What a screen shows, in the opponent channels of `Percept`.
template <class Curve>
Planes displayed(Planes planes, float gain, Curve curve) {
    float* const first = planes[0].pixels.data();
    float* const second = planes[1].pixels.data();
    float* const third = planes[2].pixels.data();
    for (std::size_t i = 0, count = planes[0].pixels.size(); i < count; ++i) {
        const Rgb xyz =
            to_xyz({curve(gain * first[i]), curve(gain * second[i]), curve(gain * third[i])});
        first[i] = xyz[1];
        second[i] = xyz[0] - xyz[1];
        third[i] = xyz[1] - xyz[2];
    }
    return planes;
}

/// It works in tiles that fit in the cache, and skips those in which the pictures are the same.
template <class Curve>
Grid<float> worst_flip(const Image& reference, const Image& test, const std::vector<float>& gains,
                       Curve curve, float pixels_per_degree) {
    const FlipFilters filters(pixels_per_degree);
    const int reach = filters.reach();
    const int side = std::max(128, 8 * reach);
    const int columns = (reference.width + side - 1) / side;
    const int rows = (reference.height + side - 1) / side;
    Grid<float> map(reference.width, reference.height);
    tbb::parallel_for(0, columns * rows, [&](int tile) {
        const int left = tile % columns * side;
        const int top = tile / columns * side;
        Grid<float> worst(std::min(side, map.width - left), std::min(side, map.height - top));
        const auto with_margin = [&](const Image& image) {
            return cut_out(image, left - reach, top - reach, worst.width + 2 * reach,
                           worst.height + 2 * reach);
        };
        const Planes a = with_margin(reference);
        const Planes b = with_margin(test);
        if (std::ranges::equal(a, b, {}, &Grid<float>::pixels, &Grid<float>::pixels)) {
            return;
        }
        for (const float gain : gains) {
            keep_worst(filters.perceive(displayed(a, gain, curve)),
                       filters.perceive(displayed(b, gain, curve)), worst);
        }
        for (int y = 0; y < worst.height; ++y) {
            std::copy_n(&worst.at(0, y), worst.width, &map.at(left, top + y));
        }
    });
    return map;
}

}  // namespace

Grid<float> ldr_flip(const Image& reference, const Image& test, float pixels_per_degree) {
    return worst_flip(
        reference, test, {1}, [](float x) { return clip(x); }, pixels_per_degree);
}

Exposures flip_exposures(std::span<const Rgb> reference) {
    constexpr float black = 1e-30F;
    std::vector<float> levels(reference.size());
    std::ranges::transform(reference, levels.begin(), luminance);
    const auto median = [&] {
        const auto middle = levels.begin() + std::ssize(levels) / 2;
        std::ranges::nth_element(levels, middle);
        return *middle;
    };
    if (median() < black) {
        std::erase_if(levels, [](float level) { return level < black; });
    }
    if (levels.empty()) {
        return {};
    }

    // An exposure suits the luminance that the curve takes to 85% of white.
    constexpr float shown = 0.85F;
    constexpr float a = aces_a - shown * aces_c;
    constexpr float b = aces_b - shown * aces_d;
    const float suited = (std::sqrt(b * b + 4 * a * shown * aces_e) - b) / (2 * a);
    const float first = std::log2(suited / std::ranges::max(levels));
    const float last = std::log2(suited / median());
    return {first, last, std::max(static_cast<int>(std::ceil(last - first)), 2)};
}

Grid<float> hdr_flip(const Image& reference, const Image& test, const Exposures& exposures,
                     float pixels_per_degree) {
    std::vector<float> gains(exposures.count);
    for (int i = 0; i < exposures.count; ++i) {
        gains[i] = std::exp2(std::lerp(exposures.first, exposures.last,
                                       static_cast<float>(i) / (exposures.count - 1)));
    }
    return worst_flip(
        reference, test, gains, [](float x) { return aces(x); }, pixels_per_degree);
}

}  // namespace pellucid
