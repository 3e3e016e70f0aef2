#include "tests/support/media.h"

#include <fmt/core.h>

#include "core/io/image_file.h"
#include "tests/support/scenes.h"

namespace pellucid::testing {

Material build_material(const std::string& json) {
    return TestScene{.material = json, .shapes = "[]"}.load().world.materials[0];
}

Strip::Strip(const std::vector<Rgb>& texels) : size_(texels.size()) {
    std::vector<ExrChannel> channels{{"R", {}}, {"G", {}}, {"B", {}}};
    for (const Rgb texel : texels) {
        for (int i = 0; i < 3; ++i) {
            channels[i].values.push_back(texel[i]);
        }
    }
    const auto file =
        folder_.write("strip.exr", encode_exr(static_cast<int>(size_), 1, channels, {}));
    json_ = fmt::format(R"({{"type": "image", "file": {}}})", in_quotes(file.string()));
}

void check_color(Rgb found, Rgb expected, double tolerance) {
    for (int channel = 0; channel < 3; ++channel) {
        CAPTURE(channel);
        CHECK(found[channel] == Approx(expected[channel]).epsilon(tolerance).margin(2e-5));
    }
}

void check_rendered_color(const std::string& material, Rgb expected, double tolerance) {
    const TestScene scene{.material = material};
    const double mirrored = 1 - scene.load().world.materials[0].boundary.normal_transmittance();
    // The mirror term adds to the pixel's noise, and nothing to the colour.
    const double darkest = min_channel(expected);
    const auto pixel = scene.measure(0.9 * tolerance * darkest / (darkest + mirrored));
    for (int channel = 0; channel < 3; ++channel) {
        CAPTURE(channel);
        const Measured color{pixel[channel].mean - mirrored, pixel[channel].standard_error};
        CHECK_THAT(color, HasMean(expected[channel], tolerance));
    }
}

}  // namespace pellucid::testing
