#include <fmt/core.h>

#include "materials/slab/stack_solver.h"
#include "tests/support/media.h"
#include "tests/support/scenes.h"

namespace pellucid {
namespace {

std::string walk(const std::string& medium) {
    return fmt::format(R"({{"type": "random_walk", "medium": {}}})", medium);
}

TEST_CASE("a list stacks any forms from the top down, under the top one's ior", "[media]") {
    const Material material = testing::build_material(walk(R"([
        {"preset": "skin1", "thickness": 1},
        {"color": 0.5, "radius": 0.25, "thickness": 2},
        {"sigma_s": 7, "thickness": 0.5},
        "marble"])"));
    const Layers layers = material.volume()->filling->at({});
    CHECK(material.boundary.ior == 1.3F);
    REQUIRE(layers.size() == 4);
    CHECK(layers[0] == Layer{{{0.74F, 0.88F, 1.01F}, {0.032F, 0.17F, 0.48F}}, 1});
    CHECK(layers[1].medium.sigma_t()[0] == Approx(4));
    CHECK(layers[2] == Layer{{Rgb{7.0F}}, 3.5F});
    CHECK(layers[3].bottom == infinity);
}

TEST_CASE("skin in a list ends where its thickness does", "[media]") {
    const auto bottoms = [](float thickness) {
        const Material material = testing::build_material(
            walk(fmt::format(R"([{{"type": "skin", "thickness": {}}}, "cream"])", thickness)));
        std::vector<float> depths;
        for (const Layer& layer : material.volume()->filling->typical({})) {
            depths.push_back(layer.bottom);
        }
        return depths;
    };
    CHECK(bottoms(2) == std::vector{0.25F, 2.0F, infinity});
    CHECK(bottoms(0.125F) == std::vector{0.125F, infinity});
}

// Light that crosses a pure absorber, is scattered once and crosses it again. For isotropic
// scattering of small albedo a, that is a/2 exp(-t) times the integral of exp(-t/u) u / (1 + u).
TEST_CASE("an absorbing layer dims what lies beneath by a closed form", "[media]") {
    constexpr int steps = 1000;
    const double t = 0.7;
    double integral = 0;
    for (int i = 0; i < steps; ++i) {
        const double u = (i + 0.5) / steps;
        integral += std::exp(-t / u) * u / (1 + u) / steps;
    }
    Layers layers;
    layers.add({.sigma_a = Rgb{1.4F}}, 0.5F);
    layers.add({Rgb{0.001F}, Rgb{0.999F}});
    CHECK(StackSolver({}).color(layers)[0] ==
          Approx(0.001 / 2 * std::exp(-t) * integral).epsilon(0.002));
}

// The two share nothing but the boundary.
TEST_CASE("the walk and the solver agree on layers", "[media][statistical]") {
    const std::string material = R"({"type": "random_walk", "roughness": 0.4, "medium": [
        {"sigma_s": [7.2, 5, 6], "sigma_a": [0.4, 0.1, 0.2], "g": 0.8, "thickness": 0.25},
        {"thickness": 0.5},
        {"sigma_s": [2, 3, 2.5], "sigma_a": [0, 0.2, 0], "g": -0.4, "thickness": 1},
        {"sigma_s": 1.98, "sigma_a": [0.05, 0.5, 0.1]}]})";
    const Material built = testing::build_material(material);
    testing::check_rendered_color(
        material, StackSolver(built.boundary).color(built.volume()->filling->typical({})), 0.015);
}

TEST_CASE("textured layers report the colour of each point", "[media]") {
    const testing::Strip colors({{0, 0.02F, 0.1F}, {0.9F, 0.5F, 0.2F}, {1, 0.7F, 0.8F}});
    const testing::Strip radii({{0.01F, 0.3F, 2}, {100, 1, 0.1F}, {0.07F, 0.5F, 5}});
    const testing::Strip melanin({Rgb{0.0F}, Rgb{0.1F}, Rgb{0.01F}});
    const std::array media{
        fmt::format(R"([{{"color": {}, "radius": {}, "g": 0.8, "thickness": 0.4}}, "marble"])",
                    colors.json(), radii.json()),
        fmt::format(R"([{{"color": 0.6, "radius": {}, "thickness": 0.1}}, {{"melanin": {}}}])",
                    radii.json(), melanin.json())};
    const std::string& medium = media[GENERATE(0, 1)];
    const Material material = testing::build_material(walk(medium));
    const Filling& filling = *material.volume()->filling;
    const Texture reported = filling.color().value();
    const StackSolver solver(material.boundary);
    for (int i = 0; i < 12; ++i) {
        const Vec2 uv{static_cast<float>(i) / 12, 0.5F};
        CAPTURE(medium, uv.x);
        testing::check_color(reported.at({uv}), solver.color(filling.at({uv})), 0.01);
    }
}

TEST_CASE("a bad medium says where it is and what would work", "[media]") {
    const auto [medium, message] = GENERATE(table<std::string, std::string>({
        {"[]", "/medium: the list is empty"},
        {"3", "/medium: expected a medium"},
        {R"([["marble"]])", "/medium/0: expected a medium"},
        {R"(["skin1", "marble"])", R"(/medium/0: every medium but the last needs a "thickness")"},
        {R"({"preset": "skin1", "thickness": 1})", "/medium/thickness: the last medium fills"},
        {R"([{"thickness": 1}, {"thickness": 1}])", "/medium/1/thickness: the last medium fills"},
        {R"([{"thickness": 0}, "marble"])", "/medium/0/thickness: expected a number"},
        {R"([{"thickness": 1}, {"thickness": 1}, {"thickness": 1}, {"type": "skin"}])",
         "there are 5 layers, and the limit is 4"},
        {R"({"colour": 0.5, "radius": 1})", R"(did you mean "color"?)"},
        {R"({"sigma_s": 1, "radios": 1})", R"(did you mean "radius"?)"},
        {R"({"melanine": 0.1})", R"(did you mean "melanin"?)"},
        {R"({"sigma_s": 1, "color": 0.5})", "different forms of medium"},
        {R"({"preset": "marbel"})", R"(did you mean "marble"?)"},
        {R"({"color": 0.5})", R"(needs "radius")"},
        {R"({"color": 1.5, "radius": 1})", "/medium/color: expected a number from 0 to 1"},
        {R"({"color": 0.5, "radius": 0})", "/medium/radius: expected a number"},
        {R"({"color": 0.5, "melanin": 0.1})", "not both"},
    }));
    CHECK_THROWS_WITH(testing::build_material(walk(medium)), Catch::Contains(message));
}

}  // namespace
}  // namespace pellucid
