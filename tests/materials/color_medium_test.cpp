#include <fmt/core.h>

#include "materials/slab/stack_solver.h"
#include "tests/support/media.h"
#include "tests/support/scenes.h"

namespace pellucid {
namespace {

/// `coat` is empty, or keys that each end in a comma.
std::string walk(const std::string& coat, const std::string& medium) {
    return fmt::format(R"({{"type": "random_walk", {} "medium": {{{}}}}})", coat, medium);
}

TEST_CASE("the colour asked for is the colour rendered", "[media][statistical]") {
    const auto [coat, g] = GENERATE(table<std::string, float>({
        {"", 0.0F},
        {R"("ior": 1,)", -0.9F},
        {R"("roughness": 0.5,)", 0.0F},
        {R"("ior": 1.5, "roughness": 1,)", 0.0F},
        {R"("boundary": "diffuse", "roughness": 0.3,)", 0.0F},
    }));
    CAPTURE(coat, g);
    testing::check_rendered_color(
        walk(coat, fmt::format(R"("color": [0.2, 0.5, 0.8], "radius": 1, "g": {})", g)),
        {0.2F, 0.5F, 0.8F}, 0.015);
}

TEST_CASE("the colour asked for is rendered under sharp forward scattering",
          "[media][statistical]") {
    testing::check_rendered_color(walk("", R"("color": 0.3, "radius": 0.1, "g": 0.99)"), Rgb{0.3F},
                                  0.03);
}

TEST_CASE("a textured colour is rendered where it lies", "[media][statistical]") {
    // The camera looks at the middle of the box's face.
    const Rgb middle{0.6F, 0.3F, 0.4F};
    const Rgb edge{0.05F};
    const testing::Strip colors({edge, middle, middle, middle, middle, edge});
    const testing::Strip radii({edge, {2, 1, 0.5F}, Rgb{1.0F}, edge});
    testing::check_rendered_color(
        walk(R"("roughness": 0.3,)",
             fmt::format(R"("color": {}, "radius": {})", colors.json(), radii.json())),
        middle, 0.015);
}

// Sharper than a render can be in the time, against the solver at twice the resolution.
TEST_CASE("the inversion holds from the darkest colours to the lightest", "[media]") {
    const std::string coat = GENERATE("", R"("ior": 1,)", R"("ior": 2.4,)", R"("roughness": 0.6,)",
                                      R"("boundary": "diffuse",)");
    CAPTURE(coat);
    const std::vector<float> levels{0.01F, 0.04F, 0.3F, 0.7F, 0.82F, 0.95F};
    std::vector<Rgb> texels;
    std::ranges::transform(levels, std::back_inserter(texels), [](float x) { return Rgb{x}; });
    const testing::Strip strip(texels);
    const Material material = testing::build_material(walk(
        coat, fmt::format(R"("color": {0}, "radius": {0}, "g": [-0.99, 0, 0.99])", strip.json())));
    const Filling& filling = *material.volume()->filling;
    const Texture reported = filling.color().value();
    const StackSolver solver(material.boundary, {48, 1 << 14});
    for (std::size_t i = 0; i < texels.size(); ++i) {
        CAPTURE(levels[i]);
        const Layers layers = filling.at({strip.centre_of(i)});
        const Rgb expected = min(texels[i], solver.entered());
        testing::check_color(solver.color(layers), expected, 0.003);
        testing::check_color(reported.at({strip.centre_of(i)}), expected, 0.001);
        testing::check_color(layers[0].medium.sigma_t(), Rgb{1 / levels[i]}, 1e-4);
    }
}

TEST_CASE("a colour gives the coefficients of exact solutions", "[media]") {
    // At an ior of 1.3, these albedos and g reflect 0.1482889, 0.4178905 and 0.7441786.
    const Material material = testing::build_material(
        walk(R"("ior": 1.3,)",
             R"("color": [0.1312757, 0.4008773, 0.7271654], "radius": 1, "g": [-0.3, 0, 0.8])"));
    testing::check_color(material.volume()->filling->typical({})[0].medium.sigma_a,
                         {0.4F, 0.05F, 0.001F}, 0.002);
}

TEST_CASE("black is a pure absorber, and more than gets in is lossless", "[media]") {
    const Material material =
        testing::build_material(walk("", R"("color": [0, 0.975, 1], "radius": 2, "g": 0.7)"));
    const Medium medium = material.volume()->filling->typical({})[0].medium;
    CHECK(medium.sigma_s == Rgb{0, 0.5F, 0.5F});
    CHECK(medium.sigma_a == Rgb{0.5F, 0, 0});
}

TEST_CASE("van de Hulst's inversion looks darker, and says so", "[media]") {
    const Material material = testing::build_material(
        walk("", R"("color": [0.2, 0.5, 0.8], "radius": 1, "inversion": "van_de_hulst")"));
    const Filling& filling = *material.volume()->filling;
    const Rgb seen = filling.color().value().average();
    CHECK(filling.typical({})[0].medium.sigma_s[1] == Approx(0.9117).epsilon(1e-4));
    CHECK(seen[1] == Approx(0.2695).epsilon(1e-3));
    testing::check_color(seen, StackSolver(material.boundary).color(filling.typical({})), 1e-3);
}

TEST_CASE("the corners of colour and radius render soundly or are refused", "[media]") {
    const float g = GENERATE(-0.99F, 0.0F, 0.99F);
    const float ior = GENERATE(1.0F, 1.0001F, 2.4F);
    const float radius = GENERATE(1e-6F, 1.0F, 1e3F);
    CAPTURE(g, ior, radius);
    const testing::TestScene scene{
        .material = walk(fmt::format(R"("ior": {},)", ior),
                         fmt::format(R"("color": [0, 1e-6, 1], "radius": {}, "g": {})", radius, g)),
        .shapes = R"([{"type": "box", "size": [4, 4, 4], "material": "subject"}])",
        .spp = 64};
    if (radius < 1e-3F) {
        CHECK_THROWS_WITH(scene.load(), Catch::Contains("mean free paths"));
        return;
    }
    const Estimate picture = scene.render().picture;
    CHECK(std::ranges::all_of(picture.mean.pixels, [](Rgb pixel) {
        return is_finite(pixel) && min_channel(pixel) >= 0;
    }));
    const Rgb allowance = 5 * picture.standard_error() + Rgb{1e-3F};
    CHECK(max_channel(picture.overall_mean() - allowance) <= 1);
    CHECK(picture.overall_mean()[2] + allowance[2] >= 1);
}

}  // namespace
}  // namespace pellucid
