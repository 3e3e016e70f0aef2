// Every kind of small light reaches what lies behind every kind of boundary.

#include <fmt/core.h>

#include "tests/integrators/known_values.h"
#include "tests/integrators/props.h"

namespace pellucid::testing {
namespace {

/// Two sets of three lights, one to a channel. Each is small, and gives irradiance 1 near the
/// origin from the same direction.
std::array<std::string, 2> small_lights(double angle) {
    const auto lamp = [&](std::string_view keys) {
        return fmt::format(R"({{"position": {}, {}}})", json_of(towards(angle) * 1e4), keys);
    };
    return {
        list_of({sun(angle, 0.53, {1, 0, 0}), lamp(R"("type": "point", "intensity": [0, 1e8, 0])"),
                 lamp(R"("type": "spot", "intensity": [0, 0, 1e8], "look_at": [0, 0, 0])")}),
        list_of({sun(angle, 0, {1, 0, 0}),
                 lamp(R"("type": "point", "intensity": [0, 1e8, 0], "radius": 200)"),
                 lamp(R"("type": "rectangle", "radiance": [0, 0, 1e4], "size": [200, 50],
                             "look_at": [0, 0, 0])")})};
}

TEST_CASE("small lights shine through a smooth boundary", "[lights][statistical]") {
    const Medium medium = grey(0.9F, 0.1F);
    // A face this slightly rough takes the code of a rough one, but has the smooth one's BRDF.
    const std::string roughness = fmt::format(R"("roughness": {})", GENERATE(0.0, 0.05));
    for (const std::string& lights : small_lights(45)) {
        CAPTURE(roughness, lights);
        const TestScene scene{.material = random_walk(medium, 1.5, roughness), .lights = lights};
        check_mean(scene.load(), Rgb{half_space::lit_at_45_in_glass}, 0.02);
    }
}

TEST_CASE("a light of size zero lights a medium but makes no glint", "[lights][statistical]") {
    // From the H-function with Fresnel reflection at the face.
    const TestScene scene{.material = random_walk(grey(0.9F, 0.1F), 1.4),
                          .lights = list_of({sun(0, 0, {1, 0, 0}),
                                             R"({"type": "point", "position": [0, 0, 1e4],
                                                 "intensity": [0, 1e8, 1e8]})"})};
    check_mean(scene.load(), Rgb{0.0808F}, 0.01);
}

TEST_CASE("a tiny lamp nearby gives the light that one of size zero does",
          "[lights][statistical]") {
    // From 30 mm away, the lamp moves by more than its own width between a vertex and the face.
    const auto lit_by = [](double radius) {
        return TestScene{
            .material = random_walk(grey(0.9F, 0.1F), 1.4),
            .lights = fmt::format(R"([{{"type": "point", "position": [20, 0, 20], "radius": {}}}])",
                                  radius)}
            .load();
    };
    check_same_mean(lit_by(0), lit_by(GENERATE(0.001, 0.05)), 0.03);
}

// These have no closed form. Without connections, light comes in by a different estimator: shadow
// rays from a rough face, or paths that run into a disc. The disc's width changes the mean by 0.3%.
TEST_CASE("small lights shine through a rough or mapped boundary", "[lights][statistical]") {
    const ScratchFolder folder;
    const auto [surface, diameter] = std::array{
        std::pair{std::string(R"("roughness": 0.7)"), 0},
        std::pair{std::string(R"("normal_map": [0.5, 0.62, 0.98])"), 24},
        std::pair{R"("roughness": 0.7, )" + wavy_normal_map(folder), 0}}[GENERATE(0, 1, 2)];
    TestScene scene{.material = random_walk(grey(0.9F, 0.1F), 1.4, surface),
                    .lights = list_of({sun(45, diameter)}),
                    .overrides = {"/render/connect_lights=false"}};
    const Measured unconnected = scene.measure(0.025)[0];
    scene.overrides.clear();
    for (const std::string& lights : small_lights(45)) {
        CAPTURE(surface, lights);
        scene.lights = lights;
        check_mean(scene.load(), unconnected, 0.035);
    }
}

TestScene sunken_floor(const std::string& cover) {
    return {.material = cover,
            .shapes = list_of({slab(0, -2), sheet(-1, 1000, "floor")}),
            .overrides = {named("floor", diffuse(Rgb{0.7F}))}};
}

TEST_CASE("small lights reach a surface that is set in glass", "[lights][statistical]") {
    TestScene scene = sunken_floor(glass(1.5));
    const auto radiance = static_cast<float>(radiance_of_sunken_floor({1.5}, 0.7, towards(45).z));
    for (const std::string& lights : small_lights(45)) {
        CAPTURE(lights);
        scene.lights = lights;
        check_mean(scene.load(), Rgb{radiance}, 0.01);
    }
}

TEST_CASE("a small light reaches a surface that is set in rough glass", "[lights][statistical]") {
    TestScene scene = sunken_floor(glass(1.5, R"("roughness": 0.7)"));
    scene.lights = list_of({sun(45)});
    const Scene connected = scene.load();
    scene.overrides.emplace_back("/render/connect_lights=false");
    check_same_mean(connected, scene.load(), 0.02);
}

TEST_CASE("a small light reaches a surface under water under glass", "[lights][statistical]") {
    const double angle = GENERATE(10.0, 70.0);
    CAPTURE(angle);
    const TestScene scene{
        .material = glass(1.8),
        .shapes = list_of({slab(0, -3), slab(-1, -4, "water", 1), sheet(-2, 1000, "floor")}),
        .lights = list_of({sun(angle)}),
        .overrides = {named("water", glass(1.33)), named("floor", diffuse(Rgb{0.7F}))}};
    const double radiance = radiance_of_sunken_floor({1.8, 1.33}, 0.7, towards(angle).z);
    check_mean(scene.load(), Rgb{static_cast<float>(radiance)}, 0.01);
}

TEST_CASE("a sun in a map lights a medium as a distant light does", "[sun][statistical]") {
    // Four texels, half a degree across, 45 degrees from +Z towards +X. Blue has a sky as well.
    const ScratchFolder folder;
    const Rgb sky{0, 0, 0.1F};
    Image map(1440, 720, sky);
    for (const int x : {1259, 1260}) {
        map.at(x, 359) = map.at(x, 360) = sky + Rgb{1 / square(radians(0.5F))};
    }
    TestScene scene{.material = random_walk(grey(0.9F, 0.1F), 1.5),
                    .lights = list_of({sun(45, 0.5)}),
                    .spp = 512};
    const float distant_noise = scene.render().picture.standard_error()[0];

    scene.lights = fmt::format(R"([{{"type": "environment", "file": {}}}])",
                               write_image(folder, "sun.exr", map));
    const float noise = scene.render().picture.standard_error()[0];
    REQUIRE(noise < 3 * distant_noise);
    scene.spp *= 16;
    REQUIRE(scene.render().picture.standard_error()[0] < noise / 2.5F);  // A quarter, ideally.

    check_mean(scene.load(),
               Rgb{half_space::lit_at_45_in_glass} + sky * half_space::in_furnace_in_glass, 0.015);
}

}  // namespace
}  // namespace pellucid::testing
