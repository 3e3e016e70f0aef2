#include <fmt/core.h>

#include "tests/support/catch.h"

#include <cstring>

#include "core/io/file.h"
#include "core/io/image_file.h"
#include "tests/support/browser.h"
#include "tests/support/scenes.h"
#include "tools/export/export.h"

// The exported passes get buffers that are worked out here, without the renderer.

namespace pellucid {
namespace {

using Json = nlohmann::json;

constexpr int side = 48;
constexpr float view = 9;    // mm
constexpr float radius = 4;  // mm
constexpr Rgb albedo{0.8F, 0.5F, 0.3F};
constexpr float thickness = 0.5F;  // mm

/// What the camera sees at one point.
struct Surface {
    Vec3 normal;
    float curvature;
    float shadow;
    float depth;
};

struct Setting {
    std::string shapes;
    Vec3 to_light;
    std::optional<Surface> (*surface_at)(float x, float y);
};

Setting ball() {
    return {R"([{"type": "sphere", "radius": 4, "material": "subject"}])",
            normalize(Vec3{1, 0.5F, 0.2F}), [](float x, float y) -> std::optional<Surface> {
                const float z = safe_sqrt(square(radius) - square(x) - square(y));
                return z > 0 ? std::optional(Surface{Vec3{x, y, z} / radius, 1 / radius, 1, 10 - z})
                             : std::nullopt;
            }};
}

/// A plane under an edge that lies behind the camera. The shadow is filtered over a disc of 8 mm.
Setting penumbra() {
    return {
        R"([{"type": "rectangle", "size": 400, "material": "subject"},
                {"type": "rectangle", "size": 100, "material": "subject", "transform": [{"translate": [50, 0, 20]}]}])",
        {0, 0, 1},
        [](float x, float /*y*/) -> std::optional<Surface> {
            const float t = std::clamp(x / 4, -1.0F, 1.0F);
            return Surface{{0, 0, 1}, 0, 0.5F - (t * safe_sqrt(1 - t * t) + std::asin(t)) / pi, 10};
        }};
}

Json inputs_of(const Setting& stage) {
    Json inputs{{"to_light", {stage.to_light.x, stage.to_light.y, stage.to_light.z}},
                {"to_viewer", {0, 0, 1}},
                {"irradiance", {3, 3, 3}},
                {"shadow_width", Json::array({8})},
                {"frame_angle", Json::array({0})},
                {"buffer_size", {side, side}},
                {"view_height", {view, 0}}};
    const auto put = [&](const char* name, std::initializer_list<float> texel) {
        inputs[name]["width"] = inputs[name]["height"] = side;
        for (const float number : texel) {
            inputs[name]["numbers"].push_back(number);
        }
    };
    for (int pixel = 0; pixel < side * side; ++pixel) {
        Surface sum{};
        float count = 0;
        for (int i = 0; i < 16; ++i) {
            const auto place = [](int whole, int quarter) {
                return ((static_cast<float>(4 * whole + quarter) + 0.5F) / (4 * side) - 0.5F) *
                       view;
            };
            if (const auto at =
                    stage.surface_at(place(pixel % side, i % 4), -place(pixel / side, i / 4))) {
                sum = {sum.normal + at->normal, at->curvature, sum.shadow + at->shadow,
                       sum.depth + at->depth};
                ++count;
            }
        }
        const float share = 1 / std::max(count, 1.0F);
        const Vec3 normal = sum.normal * share;
        put("normals", {normal.x, normal.y, normal.z, sum.curvature});
        put("colors", {albedo[0], albedo[1], albedo[2], count / 16});
        put("shadows", {sum.shadow * share, 1, thickness, 0});
        put("depth_buffer", {sum.depth * share, 0, 0, 0});
    }
    return inputs;
}

/// The RMS difference over our mean. It leaves out the ball's rim, where the one normal that a
/// buffer holds cannot stand for the whole pixel.
double difference(testing::Browser& browser, const Setting& stage, const std::string& keys,
                  const std::vector<std::string>& passes) {
    const testing::ScratchFolder folder;
    const std::string material =
        R"({"albedo": [0.8, 0.5, 0.3], "profile": {"type": "burley", "d": [1, 0.4, 0.2]}, )" +
        keys + "}";
    static_cast<void>(
        export_material({{folder.write("skin.json", material)}, "glsl", folder / "out"}, {}));

    Json inputs = inputs_of(stage);
    for (const std::string name : {"falloff", "penumbra"}) {
        if (const auto file = folder / "out" / (name + ".bin"); std::filesystem::exists(file)) {
            const Image table = read_image(folder / "out" / (name + ".exr"), Encoding::linear);
            const std::string bytes = read_file(file);
            std::vector<float> numbers(bytes.size() / sizeof(float));
            std::memcpy(numbers.data(), bytes.data(), bytes.size());
            inputs[name + "_table"] = {
                {"width", table.width}, {"height", table.height}, {"numbers", numbers}};
        }
    }
    Json list;
    for (const std::string& name : passes) {
        const int down = list.size() == 2 ? 1 : 0;
        list.push_back({{"source", read_file(folder / "out" / (name + ".frag"))},
                        {"inputs", {{"blur_axis", {1 - down, down}}}}});
    }
    const std::vector<float> theirs =
        browser.evaluate(fmt::format("run({}, {}, {})", side, inputs.dump(), list.dump()));

    const Image ours =
        testing::TestScene{
            .material = material,
            .shapes = stage.shapes,
            .lights = fmt::format(
                R"([{{"type": "distant", "direction": [{}, {}, {}], "irradiance": 3, "angle": 0}}])",
                -stage.to_light.x, -stage.to_light.y, -stage.to_light.z),
            .side = side,
            .spp = 64,
            .overrides = {fmt::format("/camera/height={}", view), "/render/direct_only=true"}}
            .render()
            .picture.mean;
    const std::vector<float> normals = inputs["normals"]["numbers"];
    double squares = 0;
    double total = 0;
    double count = 0;
    for (int i = 0; i < side * side * 3; ++i) {
        if (normals[i / 3 * 4 + 2] > 0.4F) {
            squares += square(theirs[i / 3 * 4 + i % 3] - ours.pixels[i / 3][i % 3]);
            total += ours.pixels[i / 3][i % 3];
            ++count;
        }
    }
    REQUIRE(count > side * side);
    return std::sqrt(squares * count) / total;
}

TEST_CASE("the exported GLSL draws in WebGL 2 what the fakes render", "[export][browser]") {
    if (!testing::Browser::is_installed()) {
        return;
    }
    const testing::ScratchFolder folder;
    testing::Browser browser;
    browser.open(folder.write(
        "page.html", fmt::format("<!doctype html><script>{}</script>",
                                 read_file(testing::source_folder() / "tests/tools/webgl.js"))));
    const auto check = [&](const Setting& stage, const std::string& keys,
                           const std::vector<std::string>& passes) {
        CAPTURE(keys);
        CHECK(difference(browser, stage, keys, passes) < 0.01);
    };
    // A smooth coat reflects nothing of a light with no size, so it only dims what gets out.
    check(
        ball(),
        R"("type": "preintegrated", "curvature_scale": 1.5, "shadow_bias": 100, "transmittance": "burley", "thickness": 0.5)",
        {"preintegrated"});
    check(penumbra(), R"("type": "preintegrated", "shadow_width": 8, "penumbra_share": 0.5)",
          {"preintegrated"});
    check(ball(), R"("type": "separable", "albedo_split": 0.3)",
          {"light", "separable", "separable", "composite"});
    check(ball(), R"("type": "screen_burley", "samples": 400)",
          {"light", "screen_burley", "composite"});
    check(ball(),
          R"("type": "wrap", "wrap": 0.3, "band": 0.2, "tint": [0.2, 0.1, 0], "shadow_bias": 100,
                     "transmittance": "jimenez", "thickness": 0.5, "thickness_scale": 0.7)",
          {"wrap"});
}

}  // namespace
}  // namespace pellucid
