#include <fmt/core.h>

#include <numeric>

#include "materials/subsurface.h"
#include "tests/materials/fake_stage.h"

namespace pellucid {
namespace {

using namespace testing;

std::vector<TypeInfo> fakes() {
    std::vector<TypeInfo> types;
    std::ranges::copy_if(material_catalog().types(), std::back_inserter(types),
                         [](const TypeInfo& type) { return type.kind == "fake"; });
    return types;
}

/// With its defaults, but for a bake that is quick.
std::string plainly(const TypeInfo& type, const std::string& more = "") {
    const bool has_resolution = std::ranges::find(type.parameters, "resolution",
                                                  &ParameterInfo::name) != type.parameters.end();
    return fmt::format(R"({{"type": "{}"{}{}}})", type.name,
                       is_subsurface(type) ? R"(, "medium": "skin1")" + more : "",
                       has_resolution ? R"(, "resolution": 64)" : "");
}

/// A ball that casts a shadow on another, under a sun, a point and a sky of the given strengths.
/// Lengths are multiplied by `unit`.
Scene two_balls(const std::string& material, double unit, const std::array<double, 3>& lights) {
    const auto length = [unit](double x, double y, double z) {
        return json_of(Vec3d{x, y, z} * unit);
    };
    const auto ball = [&](double radius, const std::string& centre) {
        return fmt::format(
            R"({{"type": "lathe", "profile": [[0, -1], [0.8, -0.6], [1, 0], [0.8, 0.6], [0, 1]],
                               "segments": 24, "material": "subject",
                               "transform": [{{"scale": {}}}, {{"translate": {}}}]}})",
            radius * unit, centre);
    };
    return TestScene{
        .material = material,
        .shapes = list_of({ball(6, length(0, 0, 0)), ball(2, length(5, 2, 7))}),
        .lights = list_of({sun(50, 0.5, Rgb{static_cast<float>(lights[0])}),
                           fmt::format(R"({{"type": "point", "position": {}, "intensity": {}}})",
                                       length(-9, 3, -12), lights[1] * 200 * square(unit)),
                           fmt::format(R"({{"type": "environment", "radiance": {}}})", lights[2])}),
        .camera = fmt::format(
            R"({{"type": "perspective", "position": {}, "look_at": [0, 0, 0], "fov": 25}})",
            length(0, 0, 40)),
        .side = 16,
        .spp = 8,
        .overrides = {unit == 1 ? "/units=mm" : "/units=m"}}
        .load();
}

Image picture_of(const Scene& scene) {
    const Rendering rendering = render(scene.world, scene.view, scene.settings);
    CHECK(rendering.lost_paths == 0);
    return rendering.picture.mean;
}

/// The mean of abs(a - b), over the mean of a. Rounding can send a path or two another way, so the
/// two worst pixels are left out.
float mismatch(const Image& a, const Image& b) {
    std::vector<float> gaps;
    std::ranges::transform(a.pixels, b.pixels, std::back_inserter(gaps),
                           [](Rgb p, Rgb q) { return sum(max(p - q, 0) + max(q - p, 0)); });
    std::ranges::sort(gaps);
    return std::reduce(gaps.begin(), gaps.end() - 2) /
           (sum(average(a)) * static_cast<float>(gaps.size()));
}

TEST_CASE("every fake is finite, linear in the light, and the same in mm and m", "[fakes]") {
    for (const TypeInfo& type : fakes()) {
        CAPTURE(type.name);
        const std::string material = plainly(type, R"(, "roughness": 0.4, "profile": "deon_skin")");
        const std::string own = type.name == "lambert" ? plainly(type) : material;
        Scene scene = two_balls(own, 1, {2, 1, 0.25});
        const Image all = picture_of(scene);
        CHECK(std::ranges::all_of(all.pixels,
                                  [](Rgb p) { return is_finite(p) && min_channel(p) >= 0; }));
        CHECK(mismatch(all, picture_of(two_balls(own, 1e-3, {2, 1, 0.25}))) < 0.003);

        // Lights that are off keep their place, so that the random numbers stay the same.
        Image parts(all.width, all.height);
        for (const auto& lights : {std::array{0.5, 1e-9, 1e-9}, std::array{1e-9, 0.25, 0.0625}}) {
            scene.world.lights = two_balls(diffuse({}), 1, lights).world.lights;
            const Image part = picture_of(scene);
            for (std::size_t i = 0; i < parts.pixels.size(); ++i) {
                parts.pixels[i] += part.pixels[i] * 4;
            }
        }
        CHECK(mismatch(all, parts) < 0.003);
    }
}

TEST_CASE("a thick, flat patch of every fake of a medium is as bright as the medium", "[fakes]") {
    const std::array skin1{0.4489943, 0.2266436, 0.1304844};  // By adding-doubling.
    const Scene truth =
        TestScene{.material = R"({"type": "random_walk", "medium": "skin1"})"}.load();
    for (const TypeInfo& type : fakes()) {
        if (is_subsurface(type)) {
            CAPTURE(type.name);
            PictureMean mean(truth.with_material("subject", plainly(type)));
            mean.sharpen(0.004);
            for (int channel = 0; channel < 3; ++channel) {
                CHECK_THAT(mean[channel], HasMean(skin1[channel], 0.02));
            }
        }
    }
}

}  // namespace
}  // namespace pellucid
