// The colours that show errors, and the legend of signed ones.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/image/lettering.h"
#include "core/image/sheet.h"
#include "core/image/sheet_style.h"
#include "core/image/tone.h"

namespace pellucid {
namespace {

using namespace sheet_style;

/// Evenly spaced from -1 to 1, in sRGB, where equal steps look about equal. Lightness grows with
/// the size of the error on both sides, and blue against orange survives red-green colour
/// blindness.
constexpr std::array<Rgb, 7> ramp{{{0.62F, 0.88F, 1.00F},
                                   {0.22F, 0.60F, 0.96F},
                                   {0.16F, 0.35F, 0.66F},
                                   {0.18F, 0.18F, 0.18F},
                                   {0.62F, 0.22F, 0.15F},
                                   {0.94F, 0.45F, 0.13F},
                                   {1.00F, 0.80F, 0.42F}}};

/// From 0 to 1, after Smith and van der Walt's "magma", in which FLIP is usually shown.
constexpr std::array<Rgb, 7> heat{{{0.00F, 0.00F, 0.02F},
                                   {0.17F, 0.07F, 0.37F},
                                   {0.45F, 0.12F, 0.51F},
                                   {0.71F, 0.21F, 0.48F},
                                   {0.94F, 0.38F, 0.36F},
                                   {1.00F, 0.68F, 0.47F},
                                   {0.99F, 0.99F, 0.75F}}};

Rgb colour_along(const std::array<Rgb, 7>& stops, float share) {
    const int intervals = static_cast<int>(stops.size()) - 1;
    const float position = std::clamp(share, 0.0F, 1.0F) * intervals;
    const int below = std::min(static_cast<int>(position), intervals - 1);
    return srgb_to_linear(mix(stops[below], stops[below + 1], position - below));
}

Rgb error_colour(float fraction_of_scale) {
    return colour_along(ramp, (fraction_of_scale + 1.0F) / 2);
}

}  // namespace

Image signed_error_map(const Grid<float>& error, float full_scale) {
    Image map(error.width, error.height);
    std::ranges::transform(error.pixels, map.pixels.begin(), [full_scale](float value) {
        const float fraction = value == 0 ? 0.0F : value / full_scale;
        return std::isnan(fraction) ? Rgb{} : error_colour(fraction);
    });
    return map;
}

Image flip_map(const Grid<float>& flip) {
    Image map(flip.width, flip.height);
    std::ranges::transform(flip.pixels, map.pixels.begin(),
                           [](float value) { return colour_along(heat, value); });
    return map;
}

Image error_legend(int width, int height, float full_scale) {
    // In pixels.
    constexpr int least_height = 80;
    constexpr int bar_height = 20;
    constexpr int text_height = 15;
    constexpr int gap = 8;

    const int factor = enlargement(width, height);
    Image legend(std::max(width * factor, narrowest_cell), std::max(height * factor, least_height),
                 background);
    const int margin = legend.width / 16;
    const int bar_width = legend.width - 2 * margin;
    const int bar_top = (legend.height - bar_height) / 2;
    for (int x = 0; x < bar_width; ++x) {
        const Rgb colour = error_colour(2.0F * x / (bar_width - 1) - 1.0F);
        for (int y = 0; y < bar_height; ++y) {
            legend.at(margin + x, bar_top + y) = colour;
        }
    }

    // `along` is 0 for flush left and 1 for flush right.
    const auto label = [&](const std::string& text, float along, int top, Rgb colour) {
        const Pen pen{.colour = colour, .scale = caption_pen.scale, .stroke = caption_pen.stroke};
        const float slack = bar_width - text_units(text) * pen.scale;
        draw_text(legend, margin + static_cast<int>(along * slack), top, text, pen);
    };
    const int above = bar_top - gap - text_height;
    label("too dark", 0.0F, above, error_colour(-0.85F));
    label("too bright", 1.0F, above, error_colour(0.85F));
    const int below = bar_top + bar_height + gap;
    label(fmt::format("{:+.4g}%", -100 * full_scale), 0.0F, below, title_pen.colour);
    label("0", 0.5F, below, title_pen.colour);
    label(fmt::format("{:+.4g}%", 100 * full_scale), 1.0F, below, title_pen.colour);
    return legend;
}

}  // namespace pellucid
