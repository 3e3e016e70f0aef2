#include <fmt/core.h>

#include "tests/support/scenes.h"

namespace pellucid {
namespace {

using testing::TestScene;

/// A light of irradiance pi at an angle from +Z.
std::string sun_at(float degrees) {
    return fmt::format(
        R"([{{"type": "distant", "angle": 0, "irradiance": {}, "direction": [{}, 0, {}]}}])", pi,
        -std::sin(radians(degrees)), -std::cos(radians(degrees)));
}

TEST_CASE("a thick, flat patch of any fake is as bright as the medium", "[fakes]") {
    const std::array skin1{0.4489943, 0.2266436, 0.1304844};  // By adding-doubling.
    for (const TypeInfo& type : material_catalog().types()) {
        if (type.kind == "fake") {
            CAPTURE(type.name);
            const auto measured =
                TestScene{.material =
                              fmt::format(R"({{"type": "{}", "medium": "skin1"}})", type.name)}
                    .measure(0.01);
            for (int channel = 0; channel < 3; ++channel) {
                CHECK_THAT(measured[channel], testing::HasMean(skin1[channel], 0.02));
            }
        }
    }
}

TEST_CASE("wrap's gain keeps the albedo of a flat patch, however far it wraps", "[fakes]") {
    const TestScene scene{
        .material =
            R"({"type": "wrap", "ior": 1, "albedo": 0.5, "wrap": 0.6, "tint": [0.4, 0, 0], "shadow_bias": 0})"};
    CHECK_THAT(scene.measure(0.005)[0], testing::HasMean(0.5, 0.005));
}

TEST_CASE("lambert and wrap follow their formulas over the terminator of a ball", "[fakes]") {
    // Green's: W = (cos + 0.2) / 1.2, plus 0.15 in red times a band that peaks at W = 0.3.
    const auto [degrees, lambert, red, green] = GENERATE(table<float, double, double, double>({
        {0, 1, 1, 1},
        {60, 0.5, 0.584670, 0.583333},
        {90, 0, 0.254115, 0.166667},
        {97, 0, 0.083238, 0.065109},
        {105, 0, 0, 0},
    }));
    CAPTURE(degrees);
    TestScene scene{.material = R"({"type": "lambert", "ior": 1, "albedo": 1})",
                    .shapes = R"([{"type": "sphere", "radius": 5, "material": "subject"}])",
                    .lights = sun_at(degrees),
                    .spp = 16,
                    .overrides = {"/camera/height=0.001"}};
    CHECK(scene.render().picture.overall_mean()[0] == Approx(lambert).margin(1e-3));
    scene.material = R"({"type": "wrap", "constants": "gpu_gems", "ior": 1, "albedo": 1})";
    const Rgb wrapped = scene.render().picture.overall_mean();
    CHECK(wrapped[0] == Approx(red).margin(1e-3));
    CHECK(wrapped[1] == Approx(green).margin(1e-3));
}

TEST_CASE("a fake keeps real shadows, and is lit by other surfaces", "[fakes]") {
    // A sheet shades the patch from the sun; a white wall beside it, in full sun, fills half its
    // sky.
    TestScene scene{
        .material = R"({"type": "wrap", "ior": 1, "albedo": 0.01, "shadow_bias": 100})",
        .lights = sun_at(45),
        .overrides = {
            R"(/materials/white={"type": "diffuse", "color": 1})",
            R"(/materials/black={"type": "diffuse", "color": 0})",
            R"(/shapes/-={"type": "rectangle", "size": 2, "material": "black", "transform": [{"translate": [20, 0, 20]}]})"}};
    CHECK(is_black(scene.render().picture.overall_mean()));
    scene.overrides.emplace_back(
        R"(/shapes/-={"type": "rectangle", "size": 1e5, "material": "white",
        "transform": [{"rotate": 90, "axis": [0, 1, 0]}, {"translate": [-30, 0, 0]}]})");
    CHECK_THAT(scene.measure(0.02)[1], testing::HasMean(0.01 * 0.5 * std::sqrt(0.5), 0.02));
}

}  // namespace
}  // namespace pellucid
