// Bodies within bodies, cameras within bodies, and media in layers.

#include <fmt/core.h>

#include "tests/integrators/known_values.h"
#include "tests/integrators/models.h"
#include "tests/integrators/props.h"

namespace pellucid::testing {
namespace {

// A slab of index 1.4, with 0.25 mm of one medium over 2 mm of another. Its reflectance,
// transmittance and their sum are by adding-doubling.
const Medium upper = grey(7.2F, 0.8F, 0.8F);
const Medium lower = grey(1.98F, 0.02F);
const Rgb two_layer_slab{0.2531874F, 0.1689282F, 0.4221156F};

/// A material with 0.25 mm of one medium over another.
std::string layered(const Medium& top, const Medium& rest, double ior) {
    return fmt::format(R"({{"type": "random_walk", "ior": {}, "medium": [{}, {}]}})", ior,
                       json_of(top).insert(1, R"("thickness": 0.25, )"), json_of(rest));
}

TEST_CASE("two bodies with priorities make the two-layer slab", "[two-layer][statistical]") {
    const ScratchFolder folder;
    TestScene scene{
        .material = random_walk(upper, 1.4),
        .shapes = GENERATE(list_of({slab(0, -1), slab(-0.25, -2.25, "lower", 1)}),
                           list_of({slab(0, -0.25, "subject", 1), slab(-0.1, -2.25, "lower")})),
        .overrides = {named("lower", random_walk(lower, 1.4))}};
    CAPTURE(scene.shapes);
    check_mean(scene.load(), Rgb{two_layer_slab[2]}, 0.005);
    scene.lights = split_furnace(folder);
    check_mean(scene.load(), two_layer_slab, 0.015);
}

TEST_CASE("bodies whose faces coincide have no air between them", "[two-layer][statistical]") {
    // Stacked exactly, and one within the other with a shared top.
    const TestScene scene{
        .material = random_walk(upper, 1.4),
        .shapes = GENERATE(list_of({slab(0, -0.25), slab(-0.25, -2.25, "lower")}),
                           list_of({slab(0, -0.25, "subject", 1), slab(0, -2.25, "lower")})),
        .overrides = {named("lower", random_walk(lower, 1.4))}};
    CAPTURE(scene.shapes);
    check_mean(scene.load(), Rgb{two_layer_slab[2]}, 0.01);
}

TEST_CASE("a diffuse boundary keeps its side where a body lies flush on it",
          "[two-layer][statistical]") {
    TestScene scene{.material = random_walk(grey(0.9F, 0.1F), 3, R"("boundary": "diffuse")"),
                    .shapes = list_of({slab(0, -50, "subject", 1), slab(2, -1, "cover")}),
                    .overrides = {named("cover", glass(1.5))}};
    const Scene overlapping = scene.load();
    scene.shapes = list_of({slab(0, -50, "subject", 1), slab(2, 0, "cover")});
    check_same_mean(overlapping, scene.load(), 0.02);
}

TEST_CASE("no light comes through a floor that glass stands on", "[two-layer]") {
    const std::string floor = sheet(-1, 1e4, "black");
    const TestScene scene{
        .material = glass(1.5),
        .shapes = GENERATE_COPY(list_of({slab(0, -1), floor}), list_of({floor, slab(0, -1)})),
        .overrides = {named("black", diffuse({}))}};
    CHECK(scene.render().picture.overall_mean()[0] == Approx(0.04).epsilon(1e-3));
}

TEST_CASE("a layered medium makes the two-layer slab", "[layers][statistical]") {
    // The top layer lines the underside too, where a body of the lower medium displaces it.
    const ScratchFolder folder;
    const TestScene scene{.material = layered(upper, lower, 1.4),
                          .shapes = list_of({slab(0, -2), slab(-1.5, -2.25, "lower", 1)}),
                          .lights = split_furnace(folder),
                          .overrides = {named("lower", random_walk(lower, 1.4))}};
    check_mean(scene.load(), two_layer_slab, 0.02);
}

TEST_CASE("a layered medium looks like nested bodies", "[layers][statistical]") {
    // The globe's faces lie 98.7% of its radius from its centre, to within half a percent.
    const ScratchFolder folder;
    const auto ball = [&](double radius) {
        return mesh_shape(folder, globe(radius, 12, 24), R"("shading": "smooth")");
    };
    const auto [outer, inner] =
        std::array{std::pair{box({3, 4, 2}), box({2.5, 3.5, 1.5})},
                   std::pair{ball(1.5), ball(1.5 - 0.25 / 0.987)}}[GENERATE(0, 1)];
    const auto [lights, tolerance] = GENERATE(
        table<std::string, double>({{TestScene{}.lights, 0.025}, {list_of({sun(60, 20)}), 0.06}}));
    CAPTURE(outer, lights);
    // The top layer absorbs blue, and the core red.
    const Medium top{Rgb{3.0F}, {0.05F, 0.5F, 1.5F}, Rgb{0.5F}};
    const Medium core{Rgb{1.0F}, {1, 0.2F, 0.02F}};
    TestScene scene{.material = random_walk(top, 1.3),
                    .shapes = list_of({outer, inner}),
                    .lights = lights,
                    .camera = view_from(30, 2.4),
                    .overrides = {named("core", random_walk(core, 1.3)),
                                  R"(/shapes/1/material="core")", "/shapes/1/priority=1"}};
    const Scene nested = scene.load();
    scene.shapes = list_of({outer});
    scene.overrides.clear();
    scene.material = layered(top, core, 1.3);
    check_same_mean(scene.load(), nested, tolerance);
}

TEST_CASE("each face between nested bodies has its true index ratio", "[nesting][statistical]") {
    // Water displaces the glass, or the glass the water. With air between, 0.8281 would pass.
    const ScratchFolder folder;
    const TestScene scene{
        .material = glass(1.5),
        .shapes = GENERATE(list_of({slab(0, -1.5), slab(-1, -2, "water", 1), slab(-1.7, -3)}),
                           list_of({slab(-1, -2, "water", 1), slab(0, -3)}),
                           list_of({slab(0, -1, "subject", 2), slab(-0.5, -2.5, "water"),
                                    slab(-2, -3, "subject", 1)})),
        .lights = split_furnace(folder),
        .overrides = {named("water", glass(1.33))}};
    CAPTURE(scene.shapes);
    const auto passed = static_cast<float>(stack_transmittance({1.5, 1.33, 1.5, 1}, 1));
    CHECK(passed == Approx(0.9170).margin(1e-4));
    check_mean(scene.load(), {1 - passed, passed, 1}, 0.005);
}

TEST_CASE("where bodies overlap, only the highest absorbs", "[nesting]") {
    // Each absorbs one channel, over 1, 0.5 and 1.5 mm. The third also lies hidden in the second.
    const TestScene scene{
        .material = glass(1, R"("sigma_a": [1, 0, 0])"),
        .shapes = list_of({slab(-1, -1.5, "b", 2), slab(0, -2), slab(-1.2, -3, "c", 1)}),
        .overrides = {named("b", glass(1, R"("sigma_a": [0, 1, 0])")),
                      named("c", glass(1, R"("sigma_a": [0, 0, 1])"))}};
    check_mean(scene.load(), exp(-Rgb{1, 0.5F, 1.5F}), 0.005);
}

const std::string from_the_centre =
    R"({"type": "perspective", "position": [0, 0, 0], "look_at": [0.3, 0.2, -1], "fov": 90})";

TEST_CASE("a camera may start in an absorbing body", "[inside][statistical]") {
    // Radiance is eta^2 times greater inside. Each reflection adds a trip along a diameter.
    const float ior = GENERATE(1.0F, 1.4F);
    CAPTURE(ior);
    const auto reflectance = static_cast<float>(face_reflectance(1, ior));
    const Rgb radius = exp(-Rgb{0, 1, 2});
    const TestScene scene{.material = glass(ior, R"("sigma_a": [0, 1, 2])"),
                          .shapes = list_of({sphere(1)}),
                          .camera = from_the_centre};
    check_mean(
        scene.load(),
        square(ior) * (1 - reflectance) * radius / (Rgb{1.0F} - radius * radius * reflectance),
        0.002);
}

TEST_CASE("a camera in glass sees what a small light shines on", "[inside][statistical]") {
    // What is seen from the air, without the loss and the spreading of the way out.
    const TestScene scene{.material = glass(1.5),
                          .shapes = list_of({slab(20, -2), sheet(-1, 1500, "floor")}),
                          .lights = list_of({sun(45)}),
                          .overrides = {named("floor", diffuse(Rgb{0.7F}))}};
    const double from_air = radiance_of_sunken_floor({1.5}, 0.7, towards(45).z);
    check_mean(scene.load(), Rgb{static_cast<float>(from_air * 1.5 * 1.5 / 0.96)}, 0.01);
}

TEST_CASE("a camera may start in nested scattering bodies", "[inside][statistical]") {
    // In equilibrium, radiance is the square of the local index.
    const ScratchFolder folder;
    TestScene scene{.material = random_walk(grey(1, 0), 1.5),
                    .shapes = list_of({sphere(1, "core", 1), box({3, 3, 3})}),
                    .camera = from_the_centre,
                    .overrides = {named("core", random_walk(grey(2, 0, 0.5F), 1.2))}};
    for (const std::string& lights : furnaces(folder)) {
        CAPTURE(lights);
        scene.lights = lights;
        check_mean(scene.load(), Rgb{1.2F * 1.2F}, 0.015);
    }
}

}  // namespace
}  // namespace pellucid::testing
