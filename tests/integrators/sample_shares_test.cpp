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

}  // namespace
}  // namespace pellucid
