// stb's font is a tiny bitmap. Joining its dots with round strokes makes it smooth at any scale.

#include "core/image/lettering.h"

#include <stb_easy_font.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace pellucid {
namespace {

/// From the centre of the dot (x, y) to that of its neighbour (x + dx, y + dy).
struct Stroke {
    int x, y, dx, dy;
};

/// stb indexes its glyphs by byte, unchecked.
std::string printable(std::string_view text) {
    std::string result;
    for (const char c : text) {
        const bool continues_character = (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
        if (!continues_character) {
            result += c >= ' ' && c <= '~' ? c : '?';
        }
    }
    return result;
}

/// One cell per font unit, 1 where there is ink, inside a blank border one cell wide.
Grid<std::uint8_t> dots_of(std::string_view text) {
    struct Vertex {
        float x, y, z;
        std::uint32_t colour;
    };
    using Quad = std::array<Vertex, 4>;  // Clockwise from the top left.
    constexpr int most_quads_per_glyph = 32;

    std::string ascii = printable(text);
    std::vector<Quad> quads(most_quads_per_glyph * ascii.size());
    quads.resize(stb_easy_font_print(1, 1, ascii.data(), nullptr, quads.data(),
                                     static_cast<int>(quads.size() * sizeof(Quad))));

    Grid<std::uint8_t> dots(text_units(text) + 3, line_units + 3);
    for (const Quad& quad : quads) {
        for (auto y = static_cast<int>(quad[0].y); y < static_cast<int>(quad[2].y); ++y) {
            for (auto x = static_cast<int>(quad[0].x); x < static_cast<int>(quad[2].x); ++x) {
                dots.at(x, y) = 1;
            }
        }
    }
    return dots;
}

std::vector<Stroke> strokes_joining(const Grid<std::uint8_t>& dots) {
    constexpr std::array<std::array<int, 2>, 5> steps{{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
    const auto inked = [&dots](int x, int y) { return dots.at(x, y) != 0; };
    std::vector<Stroke> strokes;
    for (int y = 1; y + 1 < dots.height; ++y) {
        for (int x = 1; x + 1 < dots.width; ++x) {
            for (const auto& [dx, dy] : steps) {
                // A diagonal across a corner that is already joined would fill the corner in.
                const bool cuts_corner = dx * dy != 0 && (inked(x + dx, y) || inked(x, y + dy));
                if (inked(x, y) && inked(x + dx, y + dy) && !cuts_corner) {
                    strokes.push_back({x, y, dx, dy});
                }
            }
        }
    }
    return strokes;
}

/// In font units, from a point in a frame where the centre of each dot has whole coordinates.
float distance_to(const Stroke& stroke, float x, float y) {
    x -= stroke.x;
    y -= stroke.y;
    const float length_squared = std::max(square(stroke.dx) + square(stroke.dy), 1);
    const float along = std::clamp((x * stroke.dx + y * stroke.dy) / length_squared, 0.0F, 1.0F);
    return std::hypot(x - along * stroke.dx, y - along * stroke.dy);
}

/// How much of each pixel the strokes cover.
Grid<float> coverage_of(const Grid<std::uint8_t>& dots, const Pen& pen) {
    const auto to_pixels = [&pen](int units) { return static_cast<int>(units * pen.scale); };
    const auto to_units = [&pen](int pixel) { return (pixel + 0.5F) / pen.scale - 0.5F; };
    Grid<float> coverage(to_pixels(dots.width + 2), to_pixels(dots.height + 2));
    for (const Stroke& stroke : strokes_joining(dots)) {
        for (int y = to_pixels(stroke.y - 1); y < to_pixels(stroke.y + 3); ++y) {
            for (int x = to_pixels(std::max(stroke.x - 2, 0)); x < to_pixels(stroke.x + 3); ++x) {
                const float inside = pen.stroke / 2 - distance_to(stroke, to_units(x), to_units(y));
                const float covered = std::min(inside * pen.scale + 0.5F, 1.0F);
                coverage.at(x, y) = std::max(coverage.at(x, y), covered);
            }
        }
    }
    return coverage;
}

}  // namespace

int text_units(std::string_view text) { return stb_easy_font_width(printable(text).data()); }

std::string shortened_to(std::string_view text, float units) {
    const auto fits = [units](std::string_view line) { return text_units(line) <= units; };
    if (fits(text)) {
        return std::string(text);
    }
    std::string kept;
    for (const char c : printable(text)) {
        if (!fits(kept + c + "...")) {
            break;
        }
        kept += c;
    }
    return kept + "...";
}

void draw_text(Image& image, int left, int top, std::string_view text, const Pen& pen) {
    const Grid<float> coverage = coverage_of(dots_of(text), pen);
    const auto border = static_cast<int>(pen.scale);
    left -= border;
    top -= border;
    for (int y = std::max(top, 0); y < std::min(top + coverage.height, image.height); ++y) {
        for (int x = std::max(left, 0); x < std::min(left + coverage.width, image.width); ++x) {
            // Squared, since light text blended in linear light looks swollen.
            const float opacity = square(coverage.at(x - left, y - top));
            image.at(x, y) = mix(image.at(x, y), pen.colour, opacity);
        }
    }
}

}  // namespace pellucid
