#include "materials/slab/stack_solver.h"

#include "tests/support/catch.h"

#include "tests/support/media.h"

namespace pellucid {
namespace {

Medium grey(float sigma_s, float sigma_a, float g) { return {Rgb{sigma_s}, Rgb{sigma_a}, Rgb{g}}; }

float mirrored(float ior) { return square((ior - 1) / (ior + 1)); }

// From separate solutions of the equation of transfer, good to 1e-6, mirror term included.
TEST_CASE("the stack solver meets exact reflectances of half-spaces", "[slab]") {
    const auto [ior, albedo, g, reflectance] = GENERATE(table<float, float, float, float>({
        {1.0F, 0.3F, 0.0F, 0.0572144F},
        {1.0F, 0.99F, 0.0F, 0.7527207F},
        {1.0F, 0.9F, 0.8F, 0.136208F},
        {1.3F, 0.6F, -0.3F, 0.1482889F},
        {1.3F, 0.95F, 0.0F, 0.4178905F},
        {1.3F, 0.999F, 0.8F, 0.7441786F},
        {1.5F, 0.3F, 0.0F, 0.0605501F},
        {1.5F, 0.99F, -0.3F, 0.6415171F},
        {1.5F, 0.999F, 0.0F, 0.8414585F},
    }));
    CAPTURE(ior, albedo, g);
    const Layers layers(grey(albedo, 1 - albedo, g));
    const Rgb expected{reflectance - mirrored(ior)};
    testing::check_color(StackSolver({ior}).color(layers), expected, 5e-4);
    testing::check_color(StackSolver({ior}, StackSolver::coarse).color(layers), expected, 5e-3);
}

TEST_CASE("the stack solver meets van de Hulst's slab, whole or in pieces", "[slab]") {
    const auto pieces = GENERATE(std::vector{2.0F}, std::vector{0.001F, 0.499F, 1.5F});
    Layers layers;
    for (const float thickness : pieces) {
        layers.add(grey(0.9F, 0.1F, 0.75F), thickness);
    }
    layers.add({});
    testing::check_color(StackSolver({}).color(layers), Rgb{0.0973946F}, 5e-4);
}

// Under diffuse light a half-space reflects 1 - 2 sqrt(1 - albedo) times the first moment of
// Chandrasekhar's H function, which is 0.825318 at an albedo of 0.9.
TEST_CASE("a diffuse boundary gives the albedo of diffuse light", "[slab]") {
    const StackSolver solver({1.4F, 0, Boundary::Kind::diffuse});
    const Layers layers(grey(0.9F, 0.1F, 0));
    const float albedo = 1 - 2 * std::sqrt(0.1F) * 0.825318F;
    testing::check_color(solver.albedo(layers), Rgb{albedo}, 2e-4);
    testing::check_color(solver.color(layers), Rgb{albedo * (1 - mirrored(1.4F))}, 2e-4);
}

TEST_CASE("a lossless stack gives back all, and one that cannot scatter nothing", "[slab]") {
    const float ior = GENERATE(1.0F, 1.0001F, 2.4F);
    const float roughness = GENERATE(0.0F, 1.0F);
    CAPTURE(ior, roughness);
    const StackSolver solver({ior, roughness}, StackSolver::coarse);
    Layers lossless;
    lossless.add({}, 3);
    lossless.add(grey(1e6F, 0, 0.5F), 1e-3F);
    lossless.add({Rgb{1.0F}, {}, {-0.99F, 0, 0.99F}});
    testing::check_color(solver.albedo(lossless), Rgb{1.0F}, 1e-3);
    CHECK(is_black(solver.albedo(Layers(grey(0, 1, 0)))));
    CHECK(is_black(solver.albedo(Layers(Medium{}))));
}

TEST_CASE("a random walk reports its albedo per unit of entering power", "[slab]") {
    const Material marble =
        testing::build_material(R"({"type": "random_walk", "medium": "marble"})");
    const Rgb reflectance{0.8444376F, 0.8074852F, 0.7708911F};
    testing::check_color(marble.albedo.average(), (reflectance - Rgb{0.04F}) / 0.96F, 2e-3);
}

}  // namespace
}  // namespace pellucid
