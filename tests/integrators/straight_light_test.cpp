// Shadow rays pass through a body of index 1, and paths must not count that light a second time.

#include <fmt/core.h>

#include "tests/integrators/props.h"

namespace pellucid::testing {
namespace {

/// A dark floor, so that little light comes back to it, seen from beneath a slab 2 mm thick.
TestScene floor_under(const std::string& slab_material, const std::string& light) {
    return {.material = slab_material,
            .shapes = list_of({slab(22, 20), sheet(0, 1000, "floor")}),
            .lights = list_of({light}),
            .overrides = {named("floor", diffuse(Rgb{0.01F}))}};
}

TEST_CASE("a bare, clear slab dims a sun by Beer's law, with no noise", "[lights]") {
    const Rgb sigma_a{0, 0.2F, 1};
    const float cosine = std::cos(radians(40.0F));
    TestScene scene = floor_under(glass(1, R"("sigma_a": )" + json_of(sigma_a)), sun(40));
    scene.spp = 2;
    const Rgb found = scene.render().picture.overall_mean();
    for (int c = 0; c < 3; ++c) {
        CHECK(found[c] ==
              Approx(0.01 / pi * cosine * std::exp(-2 * sigma_a[c] / cosine)).epsilon(0.005));
    }
}

TEST_CASE("a wide lamp is counted once through a bare slab", "[lights][statistical]") {
    // A square of radiance 1 with a half-side of its height has a form factor of
    // 4 / pi * atan(1 / sqrt 2) / sqrt 2. Paths find it about as often as shadow rays do.
    const std::string lamp = R"({"type": "rectangle", "position": [0, 0, 100], "look_at": [0, 0, 0],
                                 "up": [0, 1, 0], "size": 200, "radiance": 1})";
    const auto form_factor =
        static_cast<float>(4 / pi * std::atan(std::sqrt(0.5)) * std::sqrt(0.5));
    check_mean(floor_under(glass(1), lamp).load(), Rgb{0.01F * form_factor}, 0.005);
}

TEST_CASE("a bare, scattering slab lets the right share of a sun through",
          "[lights][statistical]") {
    // Of light along the normal, a slab of optical thickness 2, albedo 0.9 and g = 0.75 transmits
    // 0.66096 (van de Hulst 1980), of which exp(-2) is unscattered. It reflects under a fifth of
    // what the floor gives back, which adds under 0.2%.
    const TestScene scene =
        floor_under(random_walk(grey(0.9F, 0.1F, 0.75F), 1), sun(0, GENERATE(0.0, 20.0)));
    check_mean(scene.load(), Rgb{0.01F * 0.66096F / pi}, 0.015);
}

}  // namespace
}  // namespace pellucid::testing
