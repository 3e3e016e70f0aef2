#pragma once

#include <string>
#include <string_view>

#include "core/image/image.h"

namespace pellucid {

/// Text is measured in font units. Capitals are 7 tall, and a line with its descenders this tall.
constexpr int line_units = 10;

struct Pen {
    Rgb colour;
    float scale = 1;   ///< Pixels per font unit.
    float stroke = 1;  ///< Width in font units.
};

/// The width of one line of text, in font units.
int text_units(std::string_view text);

/// The text, or as much of it as fits in `units` with an ellipsis.
std::string shortened_to(std::string_view text, float units);

/// Draws one line of UTF-8 text, with "?" for each character that is not printable ASCII.
/// Whatever falls outside the image is left out.
void draw_text(Image& image, int left, int top, std::string_view text, const Pen& pen);

}  // namespace pellucid
