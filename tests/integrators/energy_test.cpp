// A body that absorbs nothing vanishes in a furnace, whatever its shape and its boundary.

#include <fmt/core.h>

#include "tests/integrators/models.h"
#include "tests/integrators/props.h"

namespace pellucid::testing {
namespace {

const Rgb white{1.0F};

TEST_CASE("a lossless, smooth, flat-shaded body vanishes in a furnace", "[energy][statistical]") {
    const double ior = GENERATE(1.0, 1.5);
    CAPTURE(ior);
    const TestScene scene{
        .material = random_walk({{0.2F, 0.5F, 1}, {}, {0, 0.5F, -0.3F}}, ior),
        .shapes = R"([{"type": "test_piece", "material": "subject", "shading": "flat"}])",
        .camera = view_from(20, 40)};
    check_mean(scene.load(), white, 0.003);
}

TEST_CASE("no walk is cut short", "[energy][statistical]") {
    // A cap of 256 collisions loses a tenth of this light, and one of 10,000 loses 1% of the
    // denser sphere's.
    const auto [sigma_s, ior] = GENERATE(table<float, double>({{1, 1}, {1, 1.4}, {4, 1}}));
    CAPTURE(sigma_s, ior);
    const TestScene scene{.material = random_walk(grey(sigma_s, 0), ior),
                          .shapes = list_of({sphere(100)}),
                          .camera = view_from(0, 140)};
    check_mean(scene.load(), white, 0.002);
}

TEST_CASE("no path between surfaces is cut short", "[energy][statistical]") {
    // Through 2N faces, R / T is 2N times that of one (Stokes 1862). A path meets 60 on average.
    constexpr int count = 30;
    std::vector<std::string> plates;
    plates.reserve(count);
    for (int i = 0; i < count; ++i) {
        plates.push_back(slab(-2 * i, -2 * i - 1));
    }
    const ScratchFolder folder;
    const TestScene scene{
        .material = glass(1.5), .shapes = list_of(plates), .lights = split_furnace(folder)};
    const float transmittance = 1 / (1 + 2 * count * 0.04F / 0.96F);
    check_mean(scene.load(), {1 - transmittance, transmittance, 1}, 0.015);
}

TEST_CASE("shading normals do not darken a rim", "[energy][statistical]") {
    const ScratchFolder folder;
    const std::string map =
        std::array{std::string(), wavy_bump(folder), wavy_normal_map(folder)}[GENERATE(0, 1, 2)];
    const std::string material = std::array{random_walk(grey(1, 0), 1.4, map), glass(1.4, map),
                                            diffuse(white, map)}[GENERATE(0, 1, 2)];
    CAPTURE(material);
    TestScene scene{
        .material = material,
        .shapes = list_of({mesh_shape(folder, globe(1, 6, 8), R"("shading": "smooth")")}),
        .camera = view_from(70, 2)};
    check_mean(scene.load(), white, 0.002);

    scene.camera = view_from(0, 0.15, {0.88, 0.1, 0});  // The outermost faces.
    const std::vector<std::string> lights = furnaces(folder);
    for (std::size_t i = 0; i < lights.size(); ++i) {
        scene.lights = lights[i];
        CAPTURE(scene.lights);
        check_mean(scene.load(), white, i == 0 ? 0.002 : 0.015);
    }
}

TEST_CASE("a rough boundary loses no light", "[energy][statistical]") {
    const ScratchFolder folder;
    const std::string rough = fmt::format(R"("roughness": {})", std::sqrt(GENERATE(0.1, 0.5, 1.0)));
    const std::string material =
        std::array{glass(1.5, rough), random_walk(grey(1, 0), 1.5, rough)}[GENERATE(0, 1)];
    TestScene scene{.material = material,
                    .shapes = list_of({mesh_shape(folder, globe(1, 12, 24))}),
                    .camera = view_from(70, 1.7)};
    const std::vector<std::string> lights = furnaces(folder);
    for (std::size_t i = 0; i < lights.size(); ++i) {
        scene.lights = lights[i];
        CAPTURE(scene.material, scene.lights);
        check_mean(scene.load(), white, i == 0 ? 0.002 : 0.01);
    }
}

TEST_CASE("a diffuse boundary loses no light", "[energy][statistical]") {
    const ScratchFolder folder;
    const std::string boundary =
        fmt::format(R"("boundary": "diffuse", "roughness": {})", GENERATE(0.0, 0.7));
    TestScene scene{
        .material = random_walk(grey(1, 0), 1.5, boundary + ", " + wavy_bump(folder)),
        .shapes = list_of({mesh_shape(folder, globe(1, 6, 8), R"("shading": "smooth")")}),
        .camera = view_from(70, 1.7)};
    for (const std::string& lights : furnaces(folder)) {
        scene.lights = lights;
        CAPTURE(boundary, lights);
        check_mean(scene.load(), white, 0.005);
    }
}

TEST_CASE("a diffuse boundary gives back the spherical albedo", "[energy][statistical]") {
    // Of light that enters by the cosine law, a half-space returns 1 - 2 sqrt(1 - albedo) times
    // the first moment of Chandrasekhar's H-function. The albedos are 0.5, 0.9 and 0.99.
    const Medium medium{Rgb{1.0F}, {1, 1 / 9.0F, 1 / 99.0F}};
    const Rgb returned{0.14654F, 0.47802F, 0.79456F};
    TestScene scene{.material = random_walk(medium, 1.5, R"("boundary": "diffuse")")};
    check_mean(scene.load(), Rgb{0.04F} + returned * 0.96F, 0.005);

    // With no coat, it looks Lambertian.
    scene.material = random_walk(medium, 1, R"("boundary": "diffuse")");
    scene.lights = list_of({sun(60)});
    check_mean(scene.load(), returned * (0.5F / pi), 0.005);
}

}  // namespace
}  // namespace pellucid::testing
