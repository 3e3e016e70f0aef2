// Each shader against its listing, worked out here in double at chosen points.

#include <fmt/core.h>

#include "core/textures/noise.h"
#include "tests/integrators/props.h"
#include "tests/support/media.h"

namespace pellucid {
namespace {

using Catch::Contains;
using testing::check_color;
using testing::list_of;
using testing::TestScene;
using testing::towards;

const Vec3d up{0, 0, 1};
const Vec3d to_viewer = towards(-20);
const Vec3d to_light = towards(40);
const Rgb ambient{0.1F, 0.2F, 0.3F};
const Rgb lamp{1.0F, 0.8F, 0.5F};  // Cl
const Rgb white{1.0F};

Rgb diffuse(Vec3d normal) {
    return lamp * static_cast<float>(std::max(dot(normal, to_light), 0.0));
}
Rgb specular(Vec3d normal, double roughness) {
    return lamp * static_cast<float>(
                      std::pow(dot(normal, normalize(to_light + to_viewer)), 8 / roughness));
}
Rgb plastic(Vec3d normal, float ka, float kd, float ks, double roughness = 0.1,
            Rgb hilite = white) {
    return ka * ambient + kd * diffuse(normal) + ks * specular(normal, roughness) * hilite;
}
float eased(double from, double to, double x) {
    const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
    return static_cast<float>(3 * t * t - 2 * t * t * t);
}

/// A sheet from 0 to 1 in x and y, which are its UVs, under that lamp and that ambient light.
struct Bench : TestScene {
    Bench() {
        shapes =
            R"([{"type": "rectangle", "material": "subject", "transform": [{"translate": [0.5, 0.5, 0]}]}])";
        lights = list_of({testing::sun(40, 0, lamp * pi),
                          fmt::format(R"({{"type": "environment", "radiance": {}}})",
                                      testing::json_of(ambient))});
        side = 1;
        spp = 16;
    }

    Rgb seen(const std::string& keys, Vec3d point = {0.4, 0.3, 0}) {
        material = R"({"type": )" + keys + "}";
        camera = testing::view_from(-20, 1e-6, point);
        return render().picture.overall_mean();
    }
};

TEST_CASE_METHOD(Bench, "plastic is ambient, diffuse and specular", "[renderman]") {
    check_color(seen(R"("plastic")"), plastic(up, 1, 0.5F, 0.7F), 1e-4);
    const std::string keys =
        R"("plastic", "color": [0.9, 0.5, 0.2], "ka": 0.3, "kd": 0.6, "ks": 2, "roughness": 0.4, "hilite_color": [0, 1, 0.5])";
    const Rgb expected = Rgb{0.9F, 0.5F, 0.2F} * plastic(up, 0.3F, 0.6F, 2, 0.4, {0, 1, 0.5F});
    check_color(seen(keys), expected, 1e-4);
    overrides = {R"(/shapes/0/transform=[{"rotate": 180, "axis": [1, 0, 0]}])"};  // Its back.
    check_color(seen(keys), expected, 1e-4);
}

TEST_CASE_METHOD(Bench, "ambient light is a map's mean, unshadowed and counted once",
                 "[renderman]") {
    // A band from the pole to 60 degrees holds a quarter of the sphere.
    const testing::ScratchFolder folder;
    Image map(24, 12);
    std::fill_n(map.pixels.begin(), 4 * 24, Rgb{4, 8, 2});
    lights = fmt::format(R"([{{"type": "environment", "file": {}}}])",
                         testing::write_image(folder, "sky.exr", map));
    shapes = list_of({testing::sheet(0, 10, "subject"), testing::sheet(500, 1e5, "subject")});
    check_color(seen(R"("plastic", "ka": 0.5)"), {0.5F, 1, 0.25F}, 1e-4);
}

TEST_CASE_METHOD(Bench, "an environment map turns with its coordinate system", "[renderman]") {
    // The mirrored ray heads 20 degrees from +Z towards +X. The map is red where x is negative.
    const testing::ScratchFolder folder;
    Image map(72, 1, {0, 1, 0.5F});
    std::fill_n(map.pixels.begin(), 36, Rgb{1, 0, 0.5F});
    const std::string keys = fmt::format(R"("plastic", "kenv": 0.5, "env_map": {})",
                                         testing::write_image(folder, "map.exr", map));
    const Rgb lit = plastic(up, 1, 0.5F, 0.7F);
    check_color(seen(keys), lit + Rgb{0, 0.5F, 0.25F}, 1e-4);
    check_color(
        seen(keys +
             R"(, "env_transform": [{"rotate": 40, "axis": [0, 1, 0]}, {"translate": [9, 9, 9]}])"),
        lit + Rgb{0.5F, 0, 0.25F}, 1e-4);
    check_color(seen(R"("plastic", "kenv": 2, "env_map": "scene")"), lit + 2 * ambient, 1e-4);
    check_color(seen(R"("plastic", "kenv": 2)"), lit, 1e-4);
    CHECK_THAT(load().notes.at(0), Contains("reflects nothing"));
}

TEST_CASE_METHOD(Bench, "under_bump adds the light of a sunken, bumpy surface", "[renderman]") {
    check_color(seen(R"("under_bump")"), plastic(up, 1, 0.5F, 0.7F), 1e-4);

    const Vec3d point = GENERATE(Vec3d{0.4031, 0.3013, 0}, Vec3d{0.7177, 0.1229, 0});
    const auto sunk = [](double s, double t) {
        return Vec3d{s, t, -0.002 * noise({s * 100, t * 250, 0})};
    };
    constexpr double h = 2e-5;
    const Vec3d normal = normalize(cross(sunk(point.x + h, point.y) - sunk(point.x - h, point.y),
                                         sunk(point.x, point.y + h) - sunk(point.x, point.y - h)));
    REQUIRE(length(normal - up) > 0.05);
    check_color(
        seen(
            R"("under_bump", "km": 0.002, "kd": 0, "ks": 1, "sub_kd": 0.9, "sub_ks": 1, "sub_ka": 0.4, "ktop": 0.2,
                        "kenv": 0.5, "env_map": "scene", "roughness": 0.5, "color": [1, 0.9, 0.8], "sub_color": [0.2, 0.6, 0.9],
                        "hilite_color": [1, 0, 1], "sub_hilite_color": [0, 1, 1])",
            point),
        Rgb{1, 0.9F, 0.8F} *
            (0.5F * ambient + 0.2F * plastic(up, 1, 0, 1, 0.5, {1, 0, 1}) +
             0.5F * plastic(normal, 0.4F, 0.9F, 1, 0.5, {0, 1, 1}) * Rgb{0.2F, 0.6F, 0.9F}),
        3e-3);
}

TEST_CASE_METHOD(Bench, "under_bump sinks by a map, in object units", "[renderman]") {
    // The map rises by 1 over half of u. Three times as large, the slope is the same.
    const testing::Strip map({Rgb{0.0F}, white});
    const std::string keys =
        R"("under_bump", "km": 0.1, "ktop": 0, "ksub": 1, "hump": )" + map.json();
    overrides = {R"(/shapes/0/transform=[{"scale": 3}])"};
    check_color(seen(keys, {0, 0, 0}), plastic(normalize(Vec3d{0.2, 0, 1}), 1, 0.5F, 0.7F), 1e-3);

    // A near lamp is farther from the sunken point: 2 + 3 x 0.5 mm.
    lights = R"([{"type": "point", "position": [0, 0, 2], "intensity": 1}])";
    check_color(seen(R"("under_bump", "km": 0.5, "hump": 1, "ktop": 0, "sub_ks": 0)", {0, 0, 0}),
                Rgb{0.25F / (pi * 3.5F * 3.5F)}, 1e-3);
}

TEST_CASE_METHOD(Bench, "foam displaces by a sine, and is white on its crests",
                 "[renderman][displaced]") {
    const double s = GENERATE(0.36, 0.41, 0.58);  // On the way up, near a crest, in a trough.
    const double hump = std::sin(s * 2 * pi * 3);
    const double km = 0.01;
    const Vec3d normal = normalize(Vec3d{-km * 6 * pi * std::cos(s * 2 * pi * 3), 0, 1});
    overrides = {R"(/shapes/0/displacement={"edge": 0.008})"};
    check_color(seen(R"("foam", "km": 0.01)", {s, 0.5, km * hump}),
                mix(Rgb{0.686F, 0.701F, 0.976F}, white, eased(0.4, 0.6, hump)) *
                    plastic(normal, 1, 0.5F, 0.7F),
                4e-3);
}

TEST_CASE_METHOD(Bench, "snow goes by the displacement's message, and is bare without one",
                 "[renderman][displaced]") {
    const Rgb lit = plastic(up, 0.2F, 0.8F, 0.2F);
    check_color(seen(R"("snow", "mount_color": 0.3)"), 0.3F * lit, 1e-4);

    overrides = {
        R"(/shapes/0/displacement={"hump": {"type": "gradient", "a": -1}, "height": 0, "method": "bump"})"};
    const double s = GENERATE(0.23, 0.47, 0.56);
    const Vec3d point{s, 0.33, 0};
    const double jitter = noise((point - Vec3d{0.5, 0.5, 0}) * 10) - 0.5;
    check_color(seen(R"("snow")", point), (1 - eased(-0.2, 0.2, 2 * s - 1 + 0.1 * jitter)) * lit,
                1e-3);
    check_color(
        seen(
            R"("snow", "snow_line": 0.4, "snow_blend": 0.5, "snow_noise": 0.7, "mount_color": 0.1, "snow_color": 0.9)",
            point),
        mix(0.1F, 0.9F, eased(-0.7, 0.3, 2 * s - 1 + 0.7 * jitter)) * lit, 1e-3);
}

TEST_CASE_METHOD(Bench, "fake frost is grain and milk, over a map or Fresnel's two rays",
                 "[renderman]") {
    const Vec3d point =
        GENERATE(Vec3d{0.413, 0.307, 0}, Vec3d{0.725, 0.111, 0}, Vec3d{0.251, 0.893, 0});
    const Vec3d p = point - Vec3d{0.5, 0.5, 0};
    const auto tone = static_cast<float>(std::round(4 * std::pow(noise(p / 0.02), 2)) / 4);
    double milk = 0;
    for (int frequency = 1; frequency < 64; frequency *= 2) {
        milk += std::abs(0.5 - noise(p * 4 * frequency)) / frequency;
    }
    const Rgb frost = mix(Rgb{0.1F, 0.2F, 0.3F}, white, tone) *
                          plastic(up, 0.25F, static_cast<float>(0.1 + 1.5 * milk), 0) +
                      0.4F * specular(up, 0.1);
    const std::string keys = R"("fake_frost", "km": 0, "grain_color": [0.1, 0.2, 0.3])";
    check_color(seen(keys + R"(, "env_map": "scene")", point), frost + 0.25F * ambient, 1e-3);

    // Only a ray that Snell's law has bent finds the target, which shows twice the ambient light.
    const double in = radians(20.0);
    const double out = std::asin(std::sin(in) / 1.31);
    const auto mirrored = static_cast<float>((square(std::sin(in - out) / std::sin(in + out)) +
                                              square(std::tan(in - out) / std::tan(in + out))) /
                                             2);
    shapes = fmt::format(
        R"([{}, {{"type": "rectangle", "size": 0.01, "material": "target", "transform": [{{"translate": {}}}]}}])",
        shapes.substr(1, shapes.size() - 2), testing::json_of(point + Vec3d{std::tan(out), 0, -1}));
    overrides = {testing::named("target", R"({"type": "plastic", "ka": 2, "kd": 0, "ks": 0})")};
    check_color(seen(keys, point), frost + ambient * 0.6F * (mirrored + (1 - mirrored) * 2), 1e-3);
    check_color(seen(keys + R"(, "growth": 0)", point), ambient, 1e-5);
}

TEST_CASE_METHOD(Bench, "opacity lets the view and the light through, by channel and by place",
                 "[renderman]") {
    const Rgb opacity{0.25F, 0.5F, 0.875F};
    check_color(seen(R"("plastic", "opacity": [0.25, 0.5, 0.875])"),
                opacity * plastic(up, 1, 0.5F, 0.7F) + (white - opacity) * ambient, 1e-4);

    // Two black veils hang between the lamp and the floor, above the camera.
    lights = list_of({testing::sun(40, 0, lamp * pi)});
    shapes = list_of({testing::sheet(0, 10, "subject"), testing::sheet(500, 1e4, "veil"),
                      testing::sheet(1000, 1e4, "veil")});
    overrides = {testing::named("veil", R"({"type": "plastic", "color": 0, "opacity":
        {"type": "gradient", "space": "world", "from": [500, 0], "to": [600, 0], "a": [0.25, 0.5, 0.875], "b": 0.5}})")};
    const Rgb passed = (white - opacity) * 0.5F;
    check_color(seen(R"("diffuse", "color": 1)"), passed * diffuse(up), 1e-4);
    check_color(seen(R"("plastic", "kd": 1, "ks": 0)"), passed * diffuse(up), 1e-4);
    check_color(seen(R"("lambert", "albedo": 1, "ior": 1)"), mean(passed) * diffuse(up), 1e-4);
}

TEST_CASE("a veil dims an area light by its opacity, whatever finds the light",
          "[renderman][statistical]") {
    const std::string material =
        GENERATE(testing::diffuse(white),
                 testing::random_walk(testing::grey(1, 0.5F), 1.3, R"("roughness": 0.3)"));
    TestScene scene{.material = material, .spp = 64};
    const auto with_lamp = [&](double radiance) {
        scene.lights = fmt::format(
            R"([{{"type": "rectangle", "size": 30, "radiance": {}, "position": [0, 0, 40], "look_at": [0, 0, 0]}}])",
            radiance);
        return scene.load();
    };
    scene.shapes = list_of({testing::slab(0, -100)});
    const Scene dimmed = with_lamp(0.4);
    scene.shapes = list_of({testing::slab(0, -100), testing::sheet(30, 1e3, "veil")});
    scene.overrides = {
        testing::named("veil", R"({"type": "plastic", "color": 0, "opacity": 0.6})")};
    testing::check_same_mean(dimmed, with_lamp(1), 0.03);
}

TEST_CASE("a veil that is flush with glass leaves the glass its faces",
          "[renderman][statistical]") {
    // The glass absorbs all that enters it, so only its mirror is left: a quarter, at this index.
    const TestScene scene{.material = testing::glass(3, R"("sigma_a": 100)"),
                          .shapes = list_of({testing::slab(0, -2), testing::sheet(0, 100, "veil")}),
                          .overrides = {testing::named(
                              "veil", R"({"type": "plastic", "color": 0, "opacity": 0.5})")}};
    testing::check_mean(scene.load(), Rgb{0.5F * 0.25F}, 0.01);
}

TEST_CASE("a change of type to a RenderMan shader says what else must change", "[renderman]") {
    const TestScene scene{.material = R"({"type": "under_bump", "medium": "marble"})"};
    CHECK_THROWS_WITH(scene.load(), Contains("/medium: \"under_bump\" is a RenderMan shader"));
}

}  // namespace
}  // namespace pellucid
