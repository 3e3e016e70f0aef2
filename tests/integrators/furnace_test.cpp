// Flat media under uniform light, against adding-doubling solutions that are good to 1e-6.

#include "tests/integrators/known_values.h"
#include "tests/integrators/props.h"

namespace pellucid::testing {
namespace {

constexpr double tolerance = 0.003;

TEST_CASE("a half-space in a furnace shows its exact reflectance", "[furnace][statistical]") {
    const auto [medium, ior, reflectance] = GENERATE(table<Medium, double, float>({
        {grey(0.3F, 0.7F), 1, 0.0572144F},
        {grey(0.99F, 0.01F), 1, 0.7527207F},
        {grey(0.9F, 0.1F, 0.8F), 1, 0.136208F},
        {grey(0.6F, 0.4F, -0.3F), 1.3, 0.1482889F},
        {grey(0.95F, 0.05F), 1.3, 0.4178905F},
        {grey(0.999F, 0.001F, 0.8F), 1.3, 0.7441786F},
        {grey(0.3F, 0.7F), 1.5, 0.0605501F},
        {grey(0.99F, 0.01F, -0.3F), 1.5, 0.6415171F},
        {grey(0.999F, 0.001F), 1.5, 0.8414585F},
        {grey(0.9F, 0.1F), 1.5, half_space::in_furnace_in_glass},  // Giovanelli (1955) has 0.2600.
    }));
    const TestScene scene{.material = random_walk(medium, ior)};
    CAPTURE(scene.material);
    check_mean(scene.load(), Rgb{reflectance}, tolerance);
}

TEST_CASE("measured media in a furnace show their exact colours", "[furnace][statistical]") {
    const auto [name, color] = GENERATE(table<std::string, Rgb>({
        {"marble", {0.8444376F, 0.8074852F, 0.7708911F}},
        {"skin1", {0.4489943F, 0.2266436F, 0.1304844F}},
        {"wholemilk", {0.9147162F, 0.8896639F, 0.7745022F}},
    }));
    CAPTURE(name);
    const TestScene scene{.material = R"({"type": "random_walk", "medium": ")" + name + R"("})"};
    check_mean(scene.load(), color, tolerance);
}

TEST_CASE("a slab has its exact reflectance and transmittance", "[furnace][statistical]") {
    const auto [medium, ior, thickness, reflectance, transmittance] =
        GENERATE(table<Medium, double, double, float, float>({
            {grey(0.9F, 0.1F, 0.75F), 1, 2, 0.0973946F, 0.6609577F},  // As van de Hulst (1980).
            {grey(0.8F, 0.2F, -0.3F), 1, 1, 0.2703932F, 0.4893923F},
            {grey(0.9F, 0.1F), 1.3, 1, 0.2269467F, 0.5473492F},
            {grey(4.95F, 0.05F, 0.8F), 1.3, 2, 0.3665445F, 0.3664074F},
            {grey(0.5F, 0.5F, 0.8F), 1.5, 0.5, 0.0642323F, 0.6796385F},
            {grey(1.998F, 0.002F), 1.5, 4, 0.7192437F, 0.2437717F},
        }));
    const ScratchFolder folder;
    TestScene scene{.material = random_walk(medium, ior), .shapes = list_of({slab(0, -thickness)})};
    CAPTURE(scene.material);
    check_mean(scene.load(), Rgb{reflectance + transmittance}, tolerance);
    // The parts take up to 30 times as many paths as their sum, for the same relative error.
    scene.lights = split_furnace(folder);
    check_mean(scene.load(), {reflectance, transmittance, reflectance + transmittance}, 0.01);
}

TEST_CASE("each channel scatters by its own g", "[channels][statistical]") {
    // Three of the grey half-spaces above, scaled to one sigma_s, which changes no reflectance.
    const Medium medium{Rgb{1.0F}, {0.4F / 0.6F, 0.05F / 0.95F, 0.001F / 0.999F}, {-0.3F, 0, 0.8F}};
    check_mean(TestScene{.material = random_walk(medium, 1.3)}.load(),
               {0.1482889F, 0.4178905F, 0.7441786F}, 0.005);

    // Short walks, which the channels share.
    const Medium dark{{0.3F, 0.99F, 0.9F}, {0.7F, 0.01F, 0.1F}, {0, 0, 0.8F}};
    check_mean(TestScene{.material = random_walk(dark, 1)}.load(),
               {0.0572144F, 0.7527207F, 0.136208F}, 0.01);
}

TEST_CASE("a channel may be clear or only absorb while others differ", "[channels][statistical]") {
    TestScene scene{.shapes = list_of({slab(0, -1)})};
    const Rgb beer{1, std::exp(-1.0F), std::exp(-4.0F)};
    scene.material = glass(1, R"("sigma_a": [0, 1, 4])");
    check_mean(scene.load(), beer, 0.001);
    scene.material = random_walk({.sigma_a = {0, 1, 4}}, 1);
    check_mean(scene.load(), beer, 0.001);

    // The blue channel is one of the slabs above.
    scene.material = random_walk({{0, 0, 0.8F}, {0, 1, 0.2F}, Rgb{-0.3F}}, 1);
    check_mean(scene.load(), {1, beer[1], 0.2703932F + 0.4893923F}, 0.005);
}

TEST_CASE("channels of one albedo look alike at any density", "[channels][statistical]") {
    const Rgb sigma_t{0.1F, 1, 10};
    const TestScene scene{.material = random_walk({sigma_t * 0.9F, sigma_t * 0.1F}, 1),
                          .lights = list_of({sun(0)})};
    check_mean(scene.load(), Rgb{half_space::lit_from_above}, 0.01);
}

TEST_CASE("a nearly clear slab only absorbs", "[furnace][statistical]") {
    // One path in 3,000 scatters, and most of those get out too.
    const TestScene scene{.material = random_walk(grey(6e-6F, 0.0019F), 1),
                          .shapes = list_of({slab(0, -50)})};
    check_mean(scene.load(), Rgb{std::exp(-0.0019F * 50)}, 0.001);
}

}  // namespace
}  // namespace pellucid::testing
