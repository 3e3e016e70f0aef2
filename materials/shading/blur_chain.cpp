#include "materials/shading/blur_chain.h"

#include <tbb/parallel_for.h>

#include "core/sampling/warp.h"

namespace pellucid {
namespace {

/// The published weights, which sum to 1.001.
constexpr std::array taps{0.006F, 0.061F, 0.242F, 0.383F, 0.242F, 0.061F, 0.006F};
constexpr float tap_total = 1.001F;
/// Their variance, in spacings squared.
constexpr float tap_variance = 2 * (0.242F + 4 * 0.061F + 9 * 0.006F) / tap_total;
/// A Gaussian narrower than this many texels is the texture itself.
constexpr float least_deviation = 0.2F;
/// Taps further apart than this many deviations of the blur so far would show as steps.
constexpr float widest_spacing = 2.5F;

/// Where a tap lies along a row or column of `size` texels.
float tap_position(int texel, int tap, float spacing, int size) {
    return std::clamp(static_cast<float>(texel) + static_cast<float>(tap - 3) * spacing, 0.0F,
                      static_cast<float>(size - 1));
}

template <bool AlongU, class T>
Grid<T> blur_along(const Grid<T>& source, const Grid<Vec2>& stretch, float spacing) {
    Grid<T> result(source.width, source.height);
    const int size = AlongU ? source.width : source.height;
    const std::ptrdiff_t stride = AlongU ? 1 : source.width;
    tbb::parallel_for(0, source.height, [&](int y) {
        for (int x = 0; x < source.width; ++x) {
            const T* line = AlongU ? &source.at(0, y) : &source.at(x, 0);
            const float texels = spacing * (AlongU ? stretch.at(x, y).x : stretch.at(x, y).y);
            T total{};
            for (int tap = 0; tap < std::ssize(taps); ++tap) {
                const float position = tap_position(AlongU ? x : y, tap, texels, size);
                const int before = std::min(static_cast<int>(position), size - 2);
                total = total + mix(line[before * stride], line[(before + 1) * stride],
                                    position - static_cast<float>(before)) *
                                    (taps[tap] / tap_total);
            }
            result.at(x, y) = total;
        }
    });
    return result;
}

template <class T>
Grid<T> blur_both_ways(const Grid<T>& source, const Grid<Vec2>& stretch, float spacing) {
    return blur_along<false>(blur_along<true>(source, stretch, spacing), stretch, spacing);
}

/// The texel on either side of a position, as often as linear interpolation weighs it.
int round_at_random(float position, int size, Random& random) {
    return std::min(static_cast<int>(std::max(position, 0.0F) + random.uniform()), size - 1);
}

}  // namespace

BlurChain::BlurChain(std::span<const Gaussian> terms, Grid<Vec2> stretch, float typical)
    : width_(stretch.width), height_(stretch.height) {
    const float texel = 1 / typical;  // mm
    float variance = 0;
    for (const Gaussian& term : terms) {
        // The authors' chain starts at about a texel. On a finer map, it takes passes to get there.
        while (term.variance - variance > square(least_deviation * texel)) {
            const float spacing =
                std::min(std::sqrt((term.variance - variance) / tap_variance),
                         widest_spacing * std::sqrt(std::max(variance, square(texel / 2))));
            if (!passes_.empty() && passes_.back().spacing > texel) {
                stretch = blur_both_ways(stretch, stretch, passes_.back().spacing);
            }
            passes_.push_back({spacing, stretch});
            variance += tap_variance * square(spacing);
            variance = variance > 0.999F * term.variance ? term.variance : variance;
        }
        levels_.push_back({passes_.size(), term.weight, std::sqrt(variance) / texel});
    }
}

Image BlurChain::through_passes(Image light, std::size_t first, std::size_t end) const {
    for (const auto& [spacing, stretch] : std::span(passes_).subspan(first, end - first)) {
        light = blur_both_ways(light, stretch, spacing);
    }
    return light;
}

Image BlurChain::blur(Image light, int level) const {
    return through_passes(std::move(light), 0, levels_[level].pass_count);
}

Image BlurChain::blur(Image light) const {
    Image total(width_, height_);
    std::size_t done = 0;
    for (const auto& [pass_count, weight, deviation] : levels_) {
        light = through_passes(std::move(light), done, pass_count);
        done = pass_count;
        for (std::size_t texel = 0; texel < total.pixels.size(); ++texel) {
            total.pixels[texel] += light.pixels[texel] * weight;
        }
    }
    return total;
}

std::array<int, 2> BlurChain::draw_texel(Vec2 place, int level, Random& random) const {
    int x = round_at_random(place.x * static_cast<float>(width_) - 0.5F, width_, random);
    int y = round_at_random(place.y * static_cast<float>(height_) - 0.5F, height_, random);
    for (std::size_t index = levels_[level].pass_count; index-- > 0;) {
        const auto& [spacing, stretch] = passes_[index];
        Vec2 u = random.uniform2();
        y = round_at_random(
            tap_position(y, pick(taps, taps.size(), u.y), spacing * stretch.at(x, y).y, height_),
            height_, random);
        x = round_at_random(
            tap_position(x, pick(taps, taps.size(), u.x), spacing * stretch.at(x, y).x, width_),
            width_, random);
    }
    return {x, y};
}

}  // namespace pellucid
