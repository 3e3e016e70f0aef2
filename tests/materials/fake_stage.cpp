#include "tests/materials/fake_stage.h"

#include <fmt/core.h>

#include "materials/profiles/gaussians.h"

namespace pellucid::testing {

std::string white_fake(std::string_view type, std::string_view more) {
    return fmt::format(R"({{"type": "{}", "ior": 1, "albedo": 1{}{}}})", type,
                       more.empty() ? "" : ", ", more);
}

TestScene under_sun(const std::string& material, const std::string& shape, double angle) {
    return {.material = material,
            .shapes = list_of({shape}),
            .lights = list_of({sun(angle, 0, Rgb{pi})}),
            .side = 2,
            .spp = 16,
            .overrides = {"/camera/height=0.001", "/render/direct_only=true",
                          "/render/share_samples=false"}};
}

TestScene shadow_edge(const std::string& material, int pixels, double length) {
    TestScene scene = under_sun(material, sheet(0, 32, "subject"));
    scene.overrides.insert(scene.overrides.end(),
                           {named("black", diffuse({})),
                            R"(/shapes/-={"type": "rectangle", "size": 200, "material": "black",
                       "transform": [{"translate": [100, 0, 50]}]})",
                            fmt::format(R"(/film={{"width": {}, "height": 1}})", pixels),
                            fmt::format("/camera/height={}", length / pixels)});
    return scene;
}

Rgb mean_of(const TestScene& scene) { return scene.render().picture.overall_mean(); }

void check_near(Rgb value, Rgb expected, double margin) {
    for (int channel = 0; channel < 3; ++channel) {
        CAPTURE(channel);
        CHECK(value[channel] == Approx(expected[channel]).margin(margin));
    }
}

Rgb skin_edge(double x) {
    Rgb left;
    for (const auto& [variance, weight] : deon_skin()) {
        left += weight * static_cast<float>(std::erfc(x / std::sqrt(2 * variance)) / 2);
    }
    return left;
}

Rgb burley_edge(double x, Rgb d) {
    // Along each direction that heads for the light, it is the power beyond the edge.
    constexpr int steps = 500;
    Rgb left;
    for (int i = 0; i < steps; ++i) {
        const Rgb radius =
            Rgb{static_cast<float>(std::abs(x) / std::cos((i + 0.5) / steps * pi / 2))} / d;
        left += (exp(-radius) + exp(-radius / 3) * 3) / (8 * steps);
    }
    return x < 0 ? Rgb{1.0F} - left : left;
}

}  // namespace pellucid::testing
