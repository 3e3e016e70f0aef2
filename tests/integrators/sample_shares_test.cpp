#include "integrators/sample_shares.h"

#include "tests/integrators/props.h"

namespace pellucid {
namespace {

using namespace testing;

TEST_CASE("noisy pixels get more samples, and keep their mean and error bars", "[sampling]") {
    // Seven eighths of a strip is black. The rest is white, under a wide light of irradiance pi.
    TestScene scene{
        .material = R"({"type": "lambert", "ior": 1, "albedo": 1})",
        .shapes = list_of({sheet(0, 1000, "subject")}),
        .lights = list_of({sun(0, 170, Rgb{pi})}),
        .spp = 1024,
        .overrides = {
            R"(/film={"width": 64, "height": 8})",
            R"(/materials/subject/albedo={"type": "smoothstep", "from": 0.503, "to": 0.50301,
                                                                "input": {"type": "gradient"}})"}};
    const Estimate shared = scene.render().picture;
    scene.overrides.emplace_back("/render/share_samples=false");
    const Estimate even = scene.render().picture;
    CHECK(average(shared.variance)[0] < average(even.variance)[0] / 3);

    double squared_scores = 0;
    for (int i = 0; i < 7 * 8; ++i) {
        const int x = 57 + i % 7;
        squared_scores +=
            square(shared.mean.at(x, i / 7)[0] - 1) / shared.variance.at(x, i / 7)[0] / 56;
    }
    CHECK(squared_scores == Approx(15.0 / 13).margin(0.7));  // Student's, for 16 replicates.
}

TEST_CASE("a noisy material takes samples from a quiet one, for about the same work",
          "[sampling]") {
    // The left half is 100 times as noisy as the right, and 3 times as much work.
    Grid<Guide> guides(20, 10);
    Grid<float> effort(20, 10);
    Estimate pilot{Image(20, 10), Image(20, 10)};
    for (int pixel = 0; pixel < 200; ++pixel) {
        const bool is_left = pixel % 20 < 10;
        guides.pixels[pixel].material = is_left ? 0 : 1;
        effort.pixels[pixel] = is_left ? 3 : 1;
        pilot.variance.pixels[pixel] = Rgb{is_left ? 1 : 0.01F};
    }
    const auto beyond_even = [&](int x) {
        constexpr int even = SampleShares::even_samples;
        return SampleShares(pilot, effort, guides).samples(even + 1000).at(x, 5) - even;
    };
    // That would save too little to be worth uneven counts.
    CHECK(beyond_even(2) == 1000);

    std::ranges::fill(effort.pixels, 1);
    CHECK(beyond_even(17) == 600);  // It gives up no more than this.
    CHECK(beyond_even(2) == Approx(1400).margin(2));
}

TEST_CASE("forking among clear bodies keeps the mean of a lamp's glints",
          "[sampling][statistical]") {
    // A pile of n clear plates reflects 2 n r / (1 + (2 n - 1) r) (Stokes 1862), with r = 0.04
    // here. The camera looks along the normal into the mirror image of a disc of irradiance 1.
    const TestScene scene{.material = glass(1.5),
                          .shapes = list_of({slab(0, -1), slab(-2, -3), slab(-4, -5)}),
                          .lights = list_of({sun(0, 10)})};
    const float radiance = 1 / (pi * square(std::sin(radians(5.0F))));
    check_mean(scene.load(), Rgb{radiance * 0.24F / 1.2F}, 0.005);
}

}  // namespace
}  // namespace pellucid
