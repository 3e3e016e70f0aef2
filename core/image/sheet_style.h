#pragma once

// What a sheet and its legend must agree on.

#include <algorithm>

#include "core/image/lettering.h"

namespace pellucid::sheet_style {

constexpr Rgb background{0.011F};
constexpr Pen title_pen{.colour = Rgb{0.88F}, .scale = 2.0F, .stroke = 1.15F};
constexpr Pen caption_pen{.colour = Rgb{0.42F}, .scale = 1.5F, .stroke = 1.1F};

/// In pixels: room for a title of some 16 letters.
constexpr int narrowest_cell = 192;

/// The whole factor by which a sheet enlarges a picture of this size.
constexpr int enlargement(int width, int height) {
    const int longer_side = std::max({width, height, 1});
    return (narrowest_cell + longer_side - 1) / longer_side;
}

}  // namespace pellucid::sheet_style
