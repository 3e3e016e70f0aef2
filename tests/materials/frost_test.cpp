#include <fmt/core.h>

#include "materials/retype.h"
#include "tests/integrators/known_values.h"
#include "tests/integrators/props.h"

namespace pellucid::testing {
namespace {

using Catch::Contains;

std::string frost(const std::string& beneath, std::string_view more) {
    return fmt::format(R"({{"type": "frost", "beneath": {}, {}}})", beneath, more);
}

constexpr std::string_view clear_ice = R"("sigma_s": 0, "roughness": 0)";

/// 0.1 mm of even ice on faces near z = 0, and none on those 1 mm or more below.
const std::string on_top_only =
    R"("unevenness": 0, "thickness": {"type": "gradient", "space": "world", "from": [0, 0, -0.9],
                                      "to": [0, 0, -0.1], "b": 0.1})";

TEST_CASE("lossless frost vanishes in a furnace", "[frost]") {
    const ScratchFolder folder;
    const std::string beneath = GENERATE(glass(1.5), diffuse(Rgb{1.0F}),
                                         random_walk(grey(0.5F, 0), 1.2, R"("roughness": 0.3)"));
    CAPTURE(beneath);
    const TestScene scene{.material = frost(beneath, R"("growth": 0.6)"),
                          .shapes = list_of({box({4, 4, 4})}),
                          .lights = furnaces(folder).back(),
                          .camera = view_from(30, 4),
                          .spp = 64};
    check_mean(scene.load(), Rgb{1.0F}, 0.005);
}

TEST_CASE("frost that has not grown is the bare glass, bit for bit", "[frost]") {
    const std::string bare = glass(1.5, R"("sigma_a": [0, 0.1, 0.4], "roughness": 0.2)");
    TestScene scene{.material = bare,
                    .shapes = list_of({box({4, 4, 4})}),
                    .lights = list_of({sun(40, 30)}),
                    .camera = view_from(30, 6),
                    .spp = 16};
    const Image picture = scene.render().picture.mean;
    scene.material = frost(bare, R"("growth": 0)");
    CHECK((scene.render().picture.mean.pixels == picture.pixels));
    scene.material = frost(bare, R"("growth": 0.5)");
    CHECK((scene.render().picture.mean.pixels != picture.pixels));
}

TEST_CASE("clear ice is two more faces", "[frost]") {
    SECTION("on glass") {
        const ScratchFolder folder;
        const TestScene scene{.material = frost(glass(2), clear_ice),
                              .shapes = list_of({slab(0, -1)}),
                              .lights = split_furnace(folder),
                              .camera = view_from(60, 1)};
        const auto through = static_cast<float>(stack_transmittance({1.31, 2, 1.31, 1}, 0.5));
        check_mean(scene.load(), Rgb{1 - through, through, 1}, 0.015);
    }
    SECTION("on a matt floor, under a light of no size") {
        const TestScene scene{.material = frost(diffuse(Rgb{0.7F}), clear_ice),
                              .lights = list_of({sun(60)})};
        check_mean(scene.load(),
                   Rgb{static_cast<float>(radiance_of_sunken_floor({1.31}, 0.7, 0.5))}, 0.005);
    }
}

void check_against_real_ice(double angle, double roughness, double tolerance) {
    const std::string face = fmt::format(R"("roughness": {})", roughness);
    const TestScene layer{
        .material = frost(
            glass(1.5),
            fmt::format(R"({}, {}, "sigma_s": 12, "sigma_a": 1, "g": 0.4)", on_top_only, face)),
        .shapes = list_of({slab(0, -1)}),
        .lights = list_of({sun(angle, 12)})};
    const TestScene real{.material = random_walk(grey(12, 1, 0.4F), 1.31, face),
                         .shapes = list_of({slab(0.1, -0.5), slab(0, -1, "pane", 1)}),
                         .lights = layer.lights,
                         .overrides = {named("pane", glass(1.5))}};
    check_same_mean(layer.load(), real.load(), tolerance);
}

TEST_CASE("frost on glass is a real slab of ice on glass", "[frost][statistical]") {
    check_against_real_ice(GENERATE(50, 140), 0, 0.04);  // From in front, and by way of the glass.
}

TEST_CASE("frost is a real slab of ice, smooth or rough", "[frost][slow]") {
    const double angle = GENERATE(50, 140);
    check_against_real_ice(angle, GENERATE(0.0, 0.6), 0.025);
}

TEST_CASE("a medium under frost is lit through it by a light of no size", "[frost][statistical]") {
    // Ice that is the same as what it lies on changes nothing.
    const std::string medium = random_walk(grey(4, 1), 1.31);
    const TestScene bare{.material = medium, .lights = list_of({sun(45)})};
    TestScene frosted = bare;
    frosted.material = frost(medium, R"("sigma_s": 4, "sigma_a": 1, "g": 0, "roughness": 0)");
    check_same_mean(frosted.load(), bare.load(), 0.015);
}

TEST_CASE("frost gives candidates its ice over the medium beneath", "[frost]") {
    const auto model = [](const std::string& beneath) {
        return as_model(
            Node::parse(frost(beneath, R"("thickness": 0.4, "growth": 0.5)"), "test.json"),
            "random_walk");
    };
    const Node on_glass = model(glass(1.5, R"("sigma_a": 0.25)"));
    CHECK(on_glass["ior"].number() == Approx(1.31));
    CHECK(on_glass["medium"].items()[0]["thickness"].number() == Approx(0.2));
    CHECK(on_glass["medium"].items()[1]["sigma_a"].number() == 0.25);

    // A matt floor becomes a medium of the colour that it has under clear ice.
    const TestScene real{.material = frost(diffuse(Rgb{0.3F}), clear_ice)};
    const TestScene equivalent{
        .material = as_model(Node::parse(real.material, "test.json"), "random_walk").dump()};
    check_same_mean(real.load(), equivalent.load(), 0.02);
}

TEST_CASE("frost refuses what it cannot lie on", "[frost]") {
    const auto load = [](const std::string& beneath) {
        return TestScene{.material = frost(beneath, R"("growth": 1)")}.load();
    };
    CHECK_THROWS_WITH(load(R"({"type": "dipole", "medium": "marble"})"), Contains("lies only on"));
    CHECK_THROWS_WITH(load(R"({"type": "random_walk", "medium": "marble", "boundary": "diffuse"})"),
                      Contains("/beneath: frost needs"));
}

}  // namespace
}  // namespace pellucid::testing
