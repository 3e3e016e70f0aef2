// The walk by itself, and the switches that must not change a picture's mean.

#include "integrators/walk/walk.h"

#include <fmt/core.h>

#include "core/geometry/primitives.h"
#include "tests/integrators/models.h"
#include "tests/integrators/props.h"

namespace pellucid::testing {
namespace {

/// The length of walks that start on a cube's top face by the cosine law. All faces are alike.
Measured walk_length(const Stage& cube, float side, const Layers& layers, bool uses_field) {
    constexpr std::uint32_t count = 150'000;
    constexpr std::uint32_t batch = 1000;
    Walk walk(cube.geometry, uses_field ? &cube.field : nullptr);
    RunningMean length;
    int unsurfaced = 0;
    for (std::uint32_t first = 0; first < count; first += batch) {
        for (std::uint32_t id = 0; id < batch; ++id) {
            Sampler sampler(first + id, 0);  // Of a sequence each, so that walks are independent.
            const Vec2 place = (sampler.draw2() - Vec2{0.5F, 0.5F}) * (side * 0.9999F);
            const Ray ray{{place.x, place.y, side * 0.49999F}, -sample_cosine(sampler.draw2())};
            walk.add({.id = id, .ray = ray, .throughput = Rgb{1.0F}, .layers = &layers}, sampler);
        }
        while (walk.under_way() > 0) {
            walk.step();
        }
        for (const WalkEnd& end : walk.ends) {
            length.add(end.distance_travelled);
            unsurfaced += end.fate == WalkEnd::Fate::surfaced ? 0 : 1;
        }
        walk.ends.clear();
    }
    CHECK(unsurfaced == 0);
    return length.result();
}

Stage cube_of_side(float side) {
    std::vector<Shape> shapes;
    shapes.emplace_back(make_box({side, side, side}), Placement{}).is_body = true;
    return Stage(std::move(shapes));
}

// Light that enters a lossless, index-matched body diffusely travels 4V/S inside it on average,
// however it scatters (Blanco and Fournier 2003). Truncated walks fail this, and so do leaks.
TEST_CASE("the mean walk through a cube is 4V/S long at any density", "[walk][statistical]") {
    const float sigma_s = GENERATE(0.1F, 1.0F, 4.0F);
    const auto [g, uses_field] =
        GENERATE(table<float, bool>({{0, true}, {0.8F, true}, {0, false}}));
    CAPTURE(sigma_s, g, uses_field);
    const float side = 3;
    CHECK_THAT(walk_length(cube_of_side(side), side, Layers(grey(sigma_s, 0, g)), uses_field),
               HasMean(2 * side / 3, 0.015));
}

TEST_CASE("the mean walk through a layered cube is 4V/S long too", "[walk][statistical]") {
    Layers layers;
    layers.add(grey(3, 0, 0.5F), 0.2F);
    layers.add(grey(0, 0), 0.3F);
    layers.add(grey(2, 0));
    CHECK_THAT(walk_length(cube_of_side(3), 3, layers, true), HasMean(2, 0.015));
}

Scene without(TestScene scene, std::string_view technique) {
    scene.overrides.push_back(fmt::format("/render/{}=false", technique));
    return scene.load();
}

TEST_CASE("the field does not change the mean of a non-convex body", "[switches][statistical]") {
    // The view is of the fins and the tail, where most of the medium is near a surface.
    const TestScene goldfish{
        .material = random_walk({Rgb{2.0F}, {0.02F, 0.1F, 0.4F}, Rgb{0.3F}}, 1.3),
        .shapes = R"([{"type": "test_piece", "material": "subject"}])",
        .camera = view_from(0, 24, {-16, 0, 0})};
    check_same_mean(goldfish.load(), without(goldfish, "distance_field"), 0.015);

    // Fins two free paths thick and one apart, which a flight could jump between.
    const ScratchFolder folder;
    std::vector<BoundsD> parts{{{-4, -4, -3}, {4, 4, -2}}};
    for (const double x : {-3.0, -1.5, 0.0, 1.5}) {
        parts.push_back({{x, -3, -2.5}, {x + 1, 3, 0}});
    }
    const TestScene comb{.material = goldfish.material,
                         .shapes = list_of({mesh_shape(folder, boxes(parts))}),
                         .camera = view_from(30, 4)};
    check_same_mean(comb.load(), without(comb, "distance_field"), 0.01);
}

void check_back_lit_slab(double thickness, float g, double tolerance) {
    // Its faces are rough, so that shadow rays find the sun where connections are off.
    const TestScene scene{.material = random_walk(grey(0.9F, 0.1F, g), 1.5, R"("roughness": 0.9)"),
                          .shapes = list_of({slab(0, -thickness)}),
                          .lights = list_of({sun(150, 0.53)})};
    const Measured with_all = scene.measure(0.7 * tolerance)[0];
    for (const char* technique : {"connect_lights", "distance_field", "guide_walks"}) {
        CAPTURE(thickness, g, technique);
        check_mean(without(scene, technique), with_all, tolerance);
    }
}

TEST_CASE("guiding does not change the mean of a curved body", "[switches][statistical]") {
    // Walks follow the turning surface, and make its total reflections themselves. The ball is a
    // few diffusion lengths across, with facets about a free path wide.
    const ScratchFolder folder;
    const TestScene ball{
        .material = random_walk({{0.74F, 0.88F, 1.01F}, {0.032F, 0.17F, 0.48F}}, 1.3),
        .shapes = list_of({mesh_shape(folder, globe(7, 24, 48), R"("shading": "flat")")}),
        .camera = view_from(20, 9)};
    TestScene plain = ball;
    plain.overrides = {"/render/distance_field=false", "/render/split_paths=false"};
    check_same_mean(ball.load(), without(plain, "guide_walks"), 0.006);
}

TEST_CASE("no technique changes the mean of a back-lit slab", "[switches][statistical]") {
    check_back_lit_slab(0.5, 0, 0.04);
    check_back_lit_slab(2, 0, 0.04);
    check_back_lit_slab(2, 0.8F, 0.08);
}

TEST_CASE("no technique changes the mean of a bare, back-lit slab", "[switches][statistical]") {
    // With no face, a camera's ray splits. The sun is wide enough for paths to find.
    const auto [thickness, g] = GENERATE(std::pair{0.5, 0.8F}, std::pair{2.0, 0.0F});
    const TestScene scene{.material = random_walk(grey(0.9F, 0.1F, g), 1),
                          .shapes = list_of({slab(0, -thickness)}),
                          .lights = list_of({sun(145, 40)})};
    const Measured with_all = scene.measure(0.01)[0];
    for (const char* technique : {"connect_lights", "guide_walks", "split_paths"}) {
        CAPTURE(technique);
        check_mean(without(scene, technique), with_all, 0.02);
    }
}

TEST_CASE("no technique changes the mean of a noisy back-lit slab", "[.slow][statistical]") {
    check_back_lit_slab(0.5, 0.8F, 0.04);
    check_back_lit_slab(10, 0.8F, 0.06);
    check_back_lit_slab(10, 0, 0.15);  // One path in 400 gets through.
}

TEST_CASE("no technique changes the mean of a rough back-lit sphere", "[switches][statistical]") {
    // Only a small panel is connected to, and only a large one is often run into.
    const auto [material, side, technique] = GENERATE(table<std::string, double, std::string>({
        {glass(1.4, R"("roughness": 0.6, "sigma_a": [0, 0.3, 1])"), 3, "sample_lights"},
        {random_walk({Rgb{1.0F}, {0, 0.3F, 1}}, 1.4, R"("roughness": 0.6)"), 3, "sample_lights"},
        {random_walk({Rgb{1.0F}, {0, 0.1F, 0.3F}}, 1.4, R"("roughness": 0.7)"), 0.8,
         "connect_lights"},
    }));
    CAPTURE(material, technique);
    const TestScene scene{
        .material = material,
        .shapes = list_of({sphere(1)}),
        .lights = fmt::format(R"([{{"type": "rectangle", "position": [1, 0, -2], "size": [{0}, {0}],
                                    "look_at": [0, 0, 0]}}])",
                              side),
        .camera = view_from(0, 1.4)};
    check_same_mean(scene.load(), without(scene, technique), 0.04);
}

}  // namespace
}  // namespace pellucid::testing
