#include "tools/compare/regions.h"

#include "tests/support/scenes.h"
#include "tools/scored_pixels.h"

namespace pellucid {
namespace {

/// The areas in mm^2 of the regions of a view 40 mm wide. The medium's reach is 20 free paths: 4
/// mm.
std::array<double, Regions::names.size()> areas(const std::string& shapes,
                                                const std::string& light_direction) {
    constexpr int side = 80;
    const Scene scene =
        testing::TestScene{
            .material = R"({"type": "random_walk", "medium": {"sigma_s": 5, "sigma_a": 0}})",
            .shapes = shapes,
            .lights = R"([{"type": "environment", "radiance": 0.001},
                          {"type": "distant", "direction": )" +
                      light_direction + "}]",
            .camera = R"({"type": "orthographic", "position": [0, 0, 99], "look_at": [0, 0, 0],
                          "height": 40})",
            .side = side}
            .load();
    const std::array<std::string, 1> materials{"subject"};
    const Regions regions = find_regions(scene, materials, pixels_filled(scene, materials));
    CHECK(regions.reach == Approx(4));
    std::array<double, Regions::names.size()> found{};
    std::ranges::transform(regions.pixels, found.begin(), [](const Region& region) {
        return static_cast<double>(region.size()) * square(40.0 / side);
    });
    return found;
}

TEST_CASE("a ball lit from the side is lit, on the terminator, and facing away", "[regions]") {
    // It fills the view, and a cosine of 0.2 lies 6 mm to each side of the middle.
    const auto area =
        areas(R"([{"type": "sphere", "radius": 30, "material": "subject"}])", "[-1, 0, 0]");
    CHECK(area[Regions::lit] == Approx(14 * 40).epsilon(0.02));
    CHECK(area[Regions::terminator] == Approx(12 * 40).epsilon(0.02));
    CHECK(area[Regions::unlit] == Approx(14 * 40).epsilon(0.02));
    CHECK(area[Regions::high_curvature] == 0);
}

TEST_CASE("a ball casts a shadow, and only a small one is highly curved", "[regions]") {
    const auto area = areas(
        R"([{"type": "box", "size": [99, 99, 20], "material": "subject"},
            {"type": "sphere", "radius": 8, "material": "subject", "transform": [{"translate": [40, 0, 50]}]},
            {"type": "sphere", "radius": 1.5, "material": "subject", "transform": [{"translate": [-15, 15, 30]}]}])",
        "[-1, 0, -1]");
    CHECK(area[Regions::cast_shadow] == Approx(pi * 64 * std::sqrt(2)).epsilon(0.02));
    CHECK(area[Regions::high_curvature] == 8);  // The small ball covers 32 pixels' centres.
}

TEST_CASE("a plate lit from behind is back-lit only where it is thin", "[regions]") {
    const auto area = areas(
        R"([{"type": "box", "size": [20, 10, 3], "material": "subject", "transform": [{"translate": [0, 10, 0]}]},
            {"type": "box", "size": [30, 10, 5], "material": "subject", "transform": [{"translate": [0, -10, 0]}]}])",
        "[0, 0, 1]");
    CHECK(area[Regions::back_lit] == 200);
    CHECK(area[Regions::unlit] == 300);
}

}  // namespace
}  // namespace pellucid
