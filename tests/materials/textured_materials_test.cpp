// A texture on a material's parameter does, at each place, what the plain number would.

#include <fmt/core.h>

#include "materials/slab/stack_solver.h"
#include "tests/integrators/props.h"
#include "tests/support/media.h"

namespace pellucid {
namespace {

using Catch::Contains;
using testing::TestScene;

/// `left` where the world's x is negative, and `right` elsewhere.
std::string halves(double left, double right) {
    return fmt::format(
        R"({{"type": "gradient", "space": "world", "from": [-1e-4, 0], "to": [0, 0], "a": {}, "b": {}}})",
        left, right);
}

const Site on_left{.world = {-1, 0, 0}};
const Site on_right{.world = {1, 0, 0}};

TEST_CASE("object space goes with a shape, and world space stays behind", "[textures][scenes]") {
    const std::string space = GENERATE("object", "world");
    const TestScene scene{
        .material = fmt::format(
            R"({{"type": "diffuse", "color": {{"type": "gradient", "space": "{}", "from": [0, 0], "to": [2000, 0]}}}})",
            space),
        .shapes = R"([{"type": "rectangle", "size": 400, "material": "subject", "transform":
                       [{"scale": 4}, {"rotate": 90, "axis": [0, 0, 1]}, {"translate": [1000, 0, 0]}]}])",
        .camera = testing::view_from(0, 0.01, {1200, 600, 0}),
        .side = 1,
        .spp = 16,
        .overrides = {"/units=cm"}};
    CHECK(scene.render().picture.overall_mean()[0] ==
          Approx(space == "object" ? 150 / 2000.0 : 0.6).epsilon(1e-4));
}

TEST_CASE("a mesh with no UVs takes bump in space, and refuses a texture in UV",
          "[textures][scenes]") {
    const testing::ScratchFolder folder;
    TestScene scene{
        .material =
            R"({"type": "diffuse", "bump": {"type": "sine", "space": "object", "direction": [0, 1, 0], "frequency": 0.1}})",
        .shapes = fmt::format(
            R"([{{"type": "mesh", "material": "subject", "file": {}, "transform": [{{"scale": 2}}]}}])",
            in_quotes(folder.write("a.obj", "v -5 -1 0\nv 9 -2 0\nv 1 4 0\nf 1 2 3\n").string())),
        .camera = testing::view_from(0, 0.01),
        .side = 1,
        .spp = 16};
    // The wave is 20 mm long and 1 mm high.
    CHECK(length(scene.render().guides.at(0, 0).normal - normalize(Vec3{0, -2 * pi / 20, 1})) <
          1e-3F);
    scene.overrides = {
        R"(/materials/subject/color={"type": "mix", "amount": {"type": "checker"}})"};
    CHECK_THROWS_WITH(scene.load(), Contains("the mesh has no UVs"));
    scene.overrides = {R"(/materials/subject/normal_map={"type": "noise"})"};
    CHECK_THROWS_WITH(scene.load(), Contains(R"(which a "normal_map" needs)"));
}

TEST_CASE("coefficients, g and thicknesses vary, and so does the reported colour",
          "[textures][media]") {
    const Material material = testing::build_material(fmt::format(
        R"({{"type": "random_walk", "ior": 1.3, "medium": [
               {{"sigma_s": {}, "sigma_a": {}, "g": {}, "thickness": {}}}, {{"sigma_s": 1, "sigma_a": 0.5}}]}})",
        halves(2, 8), halves(0.25, 0.125), halves(0.25, 0.75), halves(0.5, 2)));
    const Filling& filling = *material.volume()->filling;
    CHECK(filling.at(on_left)[0] == Layer{testing::grey(2, 0.25F, 0.25F), 0.5F});
    CHECK(filling.at(on_right)[0] == Layer{testing::grey(8, 0.125F, 0.75F), 2});
    const StackSolver solver(material.boundary);
    for (const Site& site : {on_left, on_right}) {
        testing::check_color(material.albedo.at(site), solver.albedo(filling.at(site)), 0.02);
    }
}

TEST_CASE("a colour is met whatever the texture of g", "[textures][media]") {
    const Material material = testing::build_material(fmt::format(
        R"({{"type": "random_walk", "medium": {{"color": [0.8, 0.4, 0.1], "radius": 1, "g": {}}}}})",
        halves(-0.15, 0.75)));
    for (const Site& site : {on_left, on_right}) {
        testing::check_color(
            StackSolver(material.boundary).color(material.volume()->filling->at(site)),
            {0.8F, 0.4F, 0.1F}, 0.01);
    }
}

TEST_CASE("the typical medium is the mean over the shapes that wear it", "[textures][diffusion]") {
    // Three quarters of the sheet have a colour of 0.2. The dipole's error depends on that mean.
    const auto albedo = [](const std::string& color) {
        const TestScene scene{
            .material = fmt::format(
                R"({{"type": "dipole", "medium": {{"color": {}, "radius": 1}}}})", color),
            .shapes =
                R"([{"type": "rectangle", "size": 400, "material": "subject", "transform": [{"translate": [-100, 0, 0]}]}])"};
        return scene.load().world.materials[0].albedo.at(on_left)[0];
    };
    CHECK(albedo(halves(0.2, 0.8)) == Approx(albedo("0.35") * 0.2 / 0.35).epsilon(0.005));
}

TEST_CASE("glass keeps the index and the tint that it found on entering",
          "[textures][statistical]") {
    const bool is_left = GENERATE(true, false);
    const double reflectance = is_left ? 0.04 : 0.25;
    const double passed = std::exp(is_left ? -0.2 : -1.0);
    const TestScene scene{
        .material = fmt::format(R"({{"type": "glass", "ior": {}, "sigma_a": {}}})", halves(1.5, 3),
                                halves(0.1, 0.5)),
        .shapes = testing::list_of({testing::slab(0, -2)}),
        .camera = testing::view_from(0, 1, {is_left ? -5.0 : 5.0, 0, 0})};
    testing::check_mean(scene.load(),
                        Rgb(static_cast<float>(reflectance + square(1 - reflectance) * passed /
                                                                 (1 - reflectance * passed))),
                        0.01);
}

TEST_CASE("a lossless body vanishes in a furnace however its textures vary",
          "[textures][statistical]") {
    const auto between = [](double low, double high) {
        return fmt::format(
            R"({{"type": "mix", "a": {}, "b": {}, "amount": {{"type": "cells", "output": "random"}}}})",
            low, high);
    };
    const TestScene scene{
        .material = fmt::format(
            R"({{"type": "random_walk", "ior": {}, "roughness": {}, "medium": {{"sigma_s": {}, "g": {}}}}})",
            between(1.1, 1.9), between(0, 0.6), between(0, 3), between(-0.5, 0.9)),
        .shapes = testing::list_of({testing::box({2, 2, 2})})};
    testing::check_mean(scene.load(), Rgb{1.0F}, 0.005);
}

TEST_CASE("textured roughness and d give the pictures of their plain values",
          "[textures][statistical]") {
    const auto [material, here, elsewhere] = GENERATE(table<std::string, double, double>({
        {R"({{"type": "burley", "albedo": 0, "d": 1, "roughness": {}}})", 0.6, 0.1},
        {R"({{"type": "burley", "albedo": 1, "ior": 1, "d": {}}})", 2, 9},
    }));
    // Near the edge of a sheet, where a wider profile loses more.
    TestScene scene{.shapes = R"([{"type": "rectangle", "size": 100, "material": "subject"}])",
                    .lights = testing::sun(20),
                    .camera = testing::view_from(0, 0.1, {49, 0, 0})};
    scene.lights = testing::list_of({scene.lights});
    scene.material = fmt::format(fmt::runtime(material), here);
    const Scene plain = scene.load();
    scene.material = fmt::format(fmt::runtime(material), halves(elsewhere, here));
    testing::check_same_mean(plain, scene.load(), 0.02);
}

TEST_CASE("a sun is found through a face that is not as its mean", "[textures][statistical]") {
    const auto [key, here, elsewhere] =
        GENERATE(table<std::string, double, double>({{"roughness", 0.6, 0}, {"ior", 1.8, 1}}));
    TestScene scene{.material = testing::random_walk(testing::grey(1, 1), 1.4),
                    .lights = testing::list_of({testing::sun(45)}),
                    .camera = testing::view_from(0, 1, {50, 0, 0})};
    scene.overrides = {fmt::format("/materials/subject/{}={}", key, here)};
    const Scene plain = scene.load();
    scene.overrides = {fmt::format("/materials/subject/{}={}", key, halves(elsewhere, here))};
    testing::check_same_mean(plain, scene.load(), 0.04);
}

TEST_CASE("a fault in a texture is named with its place", "[textures][scenes]") {
    const auto [change, message] = GENERATE(table<std::string, std::string>({
        {R"(/materials/subject/color={"type": "mix", "a": {"type": "nosie"}})",
         R"(/color/a/type: there is no texture type "nosie"; did you mean "noise"?)"},
        {R"(/materials/subject/color={"type": "fbm", "octaves": 99})",
         "/octaves: expected a number from 1 to 16"},
        {R"(/materials/subject/color={"type": "gradient", "to": [0, 0]})", "the same point"},
        {R"(/materials/subject/color={"type": "ramp", "input": 0, "positions": [1, 0], "values": [0, 1]})",
         "rising order"},
        {R"(/materials/subject={"type": "glass", "roughness": [0, 1, 0]})",
         "one number, or a texture"},
        {R"(/lights/0/radiance={"type": "noise"})", "/lights/0/radiance: this takes no texture"},
    }));
    CHECK_THROWS_WITH(TestScene{.overrides = {change}}.load(), Contains(message));
}

}  // namespace
}  // namespace pellucid
