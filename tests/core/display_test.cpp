#include <algorithm>
#include "tests/support/catch.h"

#include "core/image/lettering.h"
#include "core/image/sheet.h"
#include "core/image/tone.h"

namespace pellucid {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr Rgb red{1, 0, 0};

Rgb shown(Rgb radiance, Tone tone = {}) { return tone_map(Image(1, 1, radiance), tone).at(0, 0); }

TEST_CASE("the sRGB transfer functions give the familiar values", "[tone]") {
    CHECK(srgb_to_linear(0.5F) == Approx(0.214041));
    CHECK(linear_to_srgb(0.18F) == Approx(0.461356));
    for (int code = 0; code < 256; ++code) {
        const float encoded = static_cast<float>(code) / 255;
        CHECK(linear_to_srgb(srgb_to_linear(encoded)) == Approx(encoded));
    }
}

TEST_CASE("the linear curve exposes and clips", "[tone]") {
    CHECK(shown({0.125F, 0.5F, -1}, {.exposure = 2, .curve = ToneCurve::linear}) ==
          Rgb{0.5F, 1, 0});
}

TEST_CASE("the filmic curve leaves skin alone and takes highlights to white", "[tone]") {
    const Rgb skin{0.55F, 0.32F, 0.25F};
    CHECK(shown(skin) == skin);
    CHECK(min_channel(shown(red * 1000)) > 0.99F);
    CHECK(shown({infinity, not_a_number, 0})[0] == Approx(1));

    // HSV hue is where the middle channel lies between the other two.
    const Rgb bright = shown(skin * 5);
    CHECK((bright[1] - bright[2]) / (bright[0] - bright[2]) == Approx(0.07 / 0.30));
}

TEST_CASE("the filmic curve rises without a jump or a kink", "[tone]") {
    const float step = 0.01F;
    float last_slope = 1;
    for (int i = 0; i < 400; ++i) {
        const float x = static_cast<float>(i) * step;
        const float slope = (shown(Rgb{x + step})[0] - shown(Rgb{x})[0]) / step;
        CHECK(slope > 0);
        CHECK(slope == Approx(last_slope).margin(0.06));
        last_slope = slope;
    }
}

TEST_CASE("a sheet shows large pictures as they are and enlarges tiny ones", "[sheet]") {
    const auto red_pixels = [](int width, int height) {
        return std::ranges::count(lay_out_sheet({{{"a", "b", Image(width, height, red)}}}).pixels,
                                  red);
    };
    CHECK(red_pixels(300, 200) == 300 * 200);
    CHECK(red_pixels(50, 20) == 200 * 80);
}

TEST_CASE("long labels stay inside their cell", "[sheet]") {
    const std::string label(500, 'W');
    const Image sheet = lay_out_sheet({{{label, label, Image(200, 1, red)}}});
    const int gutter = (sheet.width - 200) / 2;
    const Rgb background = sheet.at(0, 0);
    int inked_inside = 0;
    int inked_outside = 0;
    for (int y = gutter + 1; y < sheet.height; ++y) {
        for (int x = gutter; x < sheet.width; ++x) {
            (x < gutter + 200 ? inked_inside : inked_outside) +=
                sheet.at(x, y) == background ? 0 : 1;
        }
    }
    CHECK(inked_inside > 0);
    CHECK(inked_outside == 0);
}

TEST_CASE("a sheet takes ragged rows, empty cells and any bytes as text", "[sheet]") {
    std::string every_byte;
    for (int byte = 0; byte < 256; ++byte) {
        every_byte += static_cast<char>(byte);
    }
    CHECK(lay_out_sheet({}).width > 0);
    CHECK(lay_out_sheet({{}, {{}, {every_byte, "\n\n", {}}}, {{"", "", Image(1, 1)}}}).width > 0);

    Image small(8, 8);
    draw_text(small, -20, -3, every_byte, {.colour = red, .scale = 1.7F});
    CHECK(max_channel(std::ranges::max(small.pixels, {}, max_channel)) > 0);
    CHECK(text_units("5 µm") == text_units("5 ?m"));
}

TEST_CASE("an error map is blue below zero, orange above and black where unscored", "[sheet]") {
    Grid<float> error(6, 1);
    error.pixels = {-0.1F, 0, 0.1F, 0.2F, infinity, not_a_number};
    const std::vector<Rgb> map = signed_error_map(error, 0.2F).pixels;
    CHECK(map[0][2] > 2 * map[0][0]);
    CHECK(is_grey(map[1]));
    CHECK(!is_black(map[1]));
    CHECK(map[2][0] > 2 * map[2][2]);
    CHECK(map[4] == map[3]);
    CHECK(is_black(map[5]));
}

TEST_CASE("the legend is as large as the pictures beside it and spans the map", "[sheet]") {
    const Image legend = error_legend(300, 200, 0.2F);
    CHECK(legend.width == 300);
    CHECK(legend.height == 200);
    CHECK(error_legend(50, 20, 0.2F).width == 200);
    const Rgb end = signed_error_map(Grid<float>(1, 1, GENERATE(-0.2F, 0.2F)), 0.2F).at(0, 0);
    CHECK(std::ranges::count(legend.pixels, end) > 0);
}

}  // namespace
}  // namespace pellucid
