#include <fmt/core.h>

#include "materials/profiles/gaussians.h"
#include "tests/integrators/models.h"
#include "tests/materials/fake_stage.h"

// The fakes that blur light, in texture space or on the screen.

namespace pellucid {
namespace {

using namespace testing;
using Edge = std::function<Rgb(double)>;

constexpr Rgb burley_d{1, 0.5F, 0.25F};
const std::string screen_burley = white_fake("screen_burley", R"("d": [1, 0.5, 0.25])");
const std::string separable = white_fake("separable", R"("taps": 255, "profile_scale": 2)");
const Edge burley = [](double x) { return burley_edge(x, burley_d); };
const Edge wide_skin = [](double x) { return skin_edge(x / 2); };

/// The greatest difference of a picture's columns from an edge response. `pixel` is in mm.
float worst_error(const Image& picture, double pixel, const Edge& edge) {
    constexpr int parts = 8;
    float worst = 0;
    for (int x = 0; x < picture.width; ++x) {
        Rgb error;
        for (int i = 0; i < parts; ++i) {
            error += edge((x - picture.width / 2.0 + (i + 0.5) / parts) * pixel) / -parts;
        }
        for (int y = 0; y < picture.height; ++y) {
            error += picture.at(x, y) / static_cast<float>(picture.height);
        }
        worst = std::max({worst, max_channel(error), -min_channel(error)});
    }
    return worst;
}

float edge_error(const TestScene& scene, const Edge& edge) {
    return worst_error(scene.render().picture.mean, 0.05, edge);
}

TEST_CASE("each blur gives its profile's response to a shadow's edge", "[fakes]") {
    CHECK(edge_error(shadow_edge(separable, 320, 16), wide_skin) < 0.02);
    CHECK(edge_error(
              shadow_edge(white_fake("screen_burley", R"("d": [1, 0.5, 0.25], "samples": 400)"),
                          320, 16),
              burley) < 0.02);
    TestScene baked = shadow_edge(
        white_fake("texture_space", R"("resolution": 640, "translucent_shadows": false)"), 320, 16);
    baked.spp = 256;  // Its edge is steep within a pixel.
    CHECK(edge_error(baked, skin_edge) < 0.02);
}

TEST_CASE("the kernel of 2012 keeps its error", "[fakes]") {
    // Its weights are a slice of the Gaussians, so each counts by its weight over its deviation,
    // out to 3 mm. The rest of the light is not blurred.
    const Edge published = [](double x) {
        const std::vector<Gaussian> skin = deon_skin();
        Rgb left;
        for (int channel = 0; channel < 3; ++channel) {
            const double falloff = std::array{1.001, 0.371, 0.301}[channel];
            const auto beyond = [&](double from) {
                double total = 0;
                for (const auto& [variance, weight] : std::span(skin).subspan(1)) {
                    const double scale = 1 / (falloff * std::sqrt(2 * variance));
                    total += weight[0] / std::sqrt(variance) *
                             (std::erf(3 * scale) - std::erf(std::clamp(from, -3.0, 3.0) * scale));
                }
                return total;
            };
            left[channel] = mix(x < 0 ? 1.0F : 0.0F, static_cast<float>(beyond(x) / beyond(-3)),
                                std::array{0.48F, 0.41F, 0.28F}[channel]);
        }
        return left;
    };
    const TestScene scene =
        shadow_edge(white_fake("separable", R"("kernel": "jimenez_2012", "taps": 255)"), 320, 16);
    CHECK(edge_error(scene, published) < 0.02);
    CHECK(edge_error(scene, skin_edge) > 0.15);
}

TEST_CASE("a blur on the screen is as wide in mm at any distance and aspect", "[fakes][pitfalls]") {
    const auto [material, edge] =
        GENERATE(table<std::string, Edge>({{separable, wide_skin}, {screen_burley, burley}}));
    const auto [distance, height] = GENERATE(table<double, int>({{12, 4}, {20, 30}, {45, 12}}));
    const bool is_sideways = GENERATE(false, true);
    CAPTURE(material, distance, is_sideways);
    constexpr int width = 120;
    const double pixel = distance / 200;
    TestScene scene = shadow_edge(material, width, 1);
    scene.spp = 4;
    const int rows = is_sideways ? width : height;
    scene.overrides.push_back(fmt::format(
        R"(/camera={{"type": "perspective", "position": [0, 0, {}], "look_at": [0, 0, 0], "up": {}, "fov": {}}})",
        distance, is_sideways ? "[-1, 0, 0]" : "[0, 1, 0]",
        2 * std::atan(rows / 400.0) / radians(1.0)));
    scene.overrides.push_back(
        fmt::format(R"(/film={{"width": {}, "height": {}}})", is_sideways ? height : width, rows));
    const Image picture = scene.render().picture.mean;
    Image upright(width, height);
    for (int i = 0; i < width * height; ++i) {
        upright.pixels[i] = is_sideways ? picture.at(i / width, i % width) : picture.pixels[i];
    }
    // A pixel is too wide for the narrowest Gaussian from afar.
    CHECK(worst_error(upright, pixel, edge) < (distance < 40 ? 0.03 : 0.05));
}

TEST_CASE("a blur on the screen keeps off the background and off a ball behind",
          "[fakes][pitfalls]") {
    // A lit ball overlaps one that is far behind it and lies in the shadow of a sheet.
    const auto draw = [](const std::string& material, double distance, int width) {
        TestScene scene = under_sun(material, sphere(4), 60);
        scene.overrides.insert(
            scene.overrides.end(),
            {named("black", diffuse({})),
             R"(/shapes/-={"type": "sphere", "radius": 6, "material": "subject", "transform": [{"translate": [6, 0, -80]}]})",
             R"(/shapes/-={"type": "rectangle", "size": 80, "material": "black",
                           "transform": [{"rotate": 60, "axis": [0, 1, 0]}, {"translate": [75, 0, -40]}]})",
             fmt::format(
                 R"(/camera={{"type": "perspective", "position": [0, 0, {}], "look_at": [0, 0, 0], "fov": 4}})",
                 distance),
             fmt::format(R"(/film={{"width": {}, "height": 32}})", width)});
        return scene.render();
    };
    const std::string material = GENERATE(white_fake("separable"), screen_burley);
    const auto [distance, width] = GENERATE(table<double, int>({{150, 56}, {300, 32}, {600, 24}}));
    const Rendering blurred = draw(material, distance, width);
    int behind = 0;
    float brightest = 0;
    for (int y = 1; y < 31; ++y) {
        for (int x = 1; x < width - 1; ++x) {
            bool is_clear = true;  // Of the lit ball.
            for (int i = 0; i < 9; ++i) {
                is_clear = is_clear &&
                           blurred.guides.at(x + i % 3 - 1, y + i / 3 - 1).depth > distance + 10;
            }
            behind += is_clear && blurred.guides.at(x, y).depth < infinity ? 1 : 0;
            brightest =
                std::max(brightest, is_clear ? max_channel(blurred.picture.mean.at(x, y)) : 0);
        }
    }
    CHECK(behind > 3);
    CHECK(brightest < 1e-3);
    CHECK(blurred.picture.overall_mean()[0] > 0.003);
}

TEST_CASE("in a mirror, a screen-space fake is not blurred", "[fakes]") {
    // The camera looks up at a sheet of dense glass, which mirrors (3 / 5)^2 of the plane below.
    TestScene scene = shadow_edge(separable, 8, 0.8);
    scene.overrides.insert(
        scene.overrides.end(),
        {named("mirror", R"({"type": "lambert", "albedo": 0, "ior": 4})"),
         "/shapes/-=" + sheet(20, 2, "mirror"), "/camera/look_at=[0, 0, 20]",
         "/lights/0=" + sun(45, 0, Rgb{pi}), "/shapes/1/transform/0/translate/0=150"});
    const Image row = scene.render().picture.mean;
    check_near(row.at(3, 0), {}, 1e-6);
    check_near(row.at(4, 0), Rgb{0.36F * std::sqrt(0.5F)}, 1e-3);
}

TEST_CASE("a blur's error bar allows for pixels that share their noise", "[fakes]") {
    TestScene scene{.material = white_fake("separable"),
                    .shapes = list_of({sheet(0, 9, "subject")}),
                    .spp = 16};
    const Scene loaded = scene.load();
    RenderSettings settings = loaded.settings;
    constexpr int seeds = 200;
    double squared_scores = 0;
    for (settings.seed = 0; settings.seed < seeds; ++settings.seed) {
        const Estimate picture = render(loaded.world, loaded.view, settings).picture;
        squared_scores +=
            square((picture.overall_mean()[0] - 1) / picture.standard_error()[0]) / seeds;
    }
    CHECK(squared_scores == Approx(15.0 / 13).margin(0.4));  // Student's, for 16 replicates.
}

TEST_CASE("texture_space corrects for stretch, under a small light or a wide one", "[fakes]") {
    const auto error = [](const std::string& keys, double diameter) {
        TestScene scene = shadow_edge(
            white_fake(
                "texture_space",
                R"("resolution": 256, "profile_scale": 4, "translucent_shadows": false)" + keys),
            16, 16);
        scene.spp = diameter > 0 ? 8192 : 64;
        scene.overrides.insert(
            scene.overrides.end(),
            {"/shapes/0/size=[32, 512]", fmt::format("/lights/0/angle={}", diameter),
             "/shapes/1/transform/0/translate/2=0.5", "/camera/position/2=0.25"});
        return worst_error(scene.render().picture.mean, 1,
                           [](double x) { return skin_edge(x / 4); });
    };
    CHECK(error("", 0) < 0.02);
    CHECK(error("", 4) < 0.025);
    CHECK(error(R"(, "stretch_correction": false)", 0) > 0.1);
}

TEST_CASE("texture_space darkens a seam unless it is dilated", "[fakes]") {
    // The sheet is a triangle in UV, so its long side borders on empty texels.
    const ScratchFolder folder;
    const Mesh triangle{.positions = {{-20, -20, 0}, {20, -20, 0}, {-20, 20, 0}},
                        .triangles = {{0, 1, 2}},
                        .normals = {},
                        .normal_triangles = {},
                        .uvs = {{0, 0}, {1, 0}, {0, 1}},
                        .uv_triangles = {{0, 1, 2}}};
    const auto at_seam = [&](const std::string& keys) {
        TestScene scene = under_sun(
            white_fake("texture_space", R"("resolution": 200, "profile_scale": 4)" + keys),
            mesh_shape(folder, triangle));
        scene.camera = view_from(0, 1, {-1, -1, 0});
        return mean_of(scene);
    };
    check_near(at_seam(""), Rgb{1.0F}, 1e-3);
    // At least what falls across the seam is lost. Light that strays over it between passes is lost
    // too, which by the method of images is at most as much again.
    const float lost = 1 - at_seam(R"(, "dilation": 0)")[0];
    CHECK(lost > skin_edge(std::sqrt(2.0) / 4)[0]);
    CHECK(lost < 2 * skin_edge(std::sqrt(2.0) / 4)[0]);
}

TEST_CASE("a translucent shadow map adds the three widest Gaussians through a slab", "[fakes]") {
    const double diameter = GENERATE(0.0, 4.0);
    Rgb expected;
    const std::vector<Gaussian> skin = deon_skin();
    for (const auto& [variance, weight] : std::span(skin).last(3)) {
        expected += weight * (std::exp(-1 / (2 * variance)) * std::sqrt(0.75F));
    }
    TestScene scene =
        under_sun(white_fake("texture_space", R"("resolution": 64)"), slab(0, -1), 150);
    scene.overrides.push_back(fmt::format("/lights/0/angle={}", diameter));
    check_near(mean_of(scene), expected, 2e-3);
}

TEST_CASE("the albedo split decides whether a colour map is blurred", "[fakes]") {
    const std::string type = GENERATE("separable", "screen_burley", "texture_space");
    const float split = GENERATE(0.0F, 0.5F, 1.0F);
    CAPTURE(type, split);
    // Stripes of 0.81 and 0.09, far narrower than the blur.
    TestScene scene = shadow_edge(
        white_fake(
            type,
            fmt::format(
                R"("albedo_split": {}, "profile": {{"type": "gaussians", "variances": [4], "weights": [1]}}{})",
                split,
                type == "texture_space"
                    ? R"(, "resolution": 256)"
                    : (type == "separable" ? R"(, "taps": 255)" : R"(, "samples": 400)"))),
        64, 32);
    scene.overrides.insert(
        scene.overrides.end(),
        {R"(/materials/subject/albedo={"type": "checker", "frequency": [32, 0], "a": 0.81, "b": 0.09})",
         "/shapes/1/transform/0/translate/0=500"});
    const Image row = scene.render().picture.mean;
    const float blurred = (std::pow(0.81F, split) + std::pow(0.09F, split)) / 2;
    // Burley's profile keeps more of its light at the centre.
    CHECK(
        row.at(32, 0)[0] ==
        Approx(blurred * std::pow(0.81F, 1 - split)).margin(type == "screen_burley" ? 0.08 : 0.02));
}

TEST_CASE("texture_space says what is wrong with a mesh's UVs", "[fakes]") {
    const ScratchFolder folder;
    Mesh mesh = globe(5, 8, 16);
    std::string cause = "/shapes/0: the mesh has no usable UVs: ";
    SECTION("there are none") {
        mesh.uvs.clear();
        mesh.uv_triangles.clear();
        cause += "it has none";
    }
    SECTION("they are one point") {
        std::ranges::fill(mesh.uvs, Vec2{});
        cause += "100% of its surface has no area";
    }
    SECTION("every face has the same") {
        mesh = {};
        for (std::uint32_t face = 0; face < 20; ++face) {
            for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}}) {
                mesh.positions.push_back({uv.x + 2.0 * face, uv.y, 0});
                mesh.uvs.push_back(uv);
            }
            mesh.triangles.push_back({3 * face, 3 * face + 1, 3 * face + 2});
        }
        mesh.uv_triangles = mesh.triangles;
        cause += "more than 16 islands";
    }
    CHECK_THROWS_WITH(under_sun(white_fake("texture_space"), mesh_shape(folder, mesh)).load(),
                      Catch::Contains(cause));
}

}  // namespace
}  // namespace pellucid
