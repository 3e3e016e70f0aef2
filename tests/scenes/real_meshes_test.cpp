#include <fmt/core.h>

#include "tests/support/files.h"
#include "tests/support/scenes.h"
#include "tools/render.h"

namespace pellucid {
namespace {

Rendering render_file(const SceneRequest& request) {
    const Scene scene = request.load(request.read(), {});
    return render(scene.world, scene.view, scene.settings);
}

TEST_CASE("Spot has the means that Cycles and a separate prototype found", "[shared]") {
    const auto [name, expected] =
        GENERATE(table<std::string, Rgb>({{"spot_marble.json", {0.9869F, 0.9784F, 0.9693F}},
                                          {"spot_skin1.json", {0.9195F, 0.8593F, 0.8347F}}}));
    if (const auto shared = testing::shared_folder()) {
        const Rendering rendering = render_file({*shared / "scenes" / name, {"/render/spp=24"}});
        CHECK(rendering.lost_paths == 0);
        for (int channel = 0; channel < 3; ++channel) {
            CHECK(rendering.picture.overall_mean()[channel] ==
                  Approx(expected[channel]).margin(0.001));
        }
    }
}

TEST_CASE("lossless scans vanish in a furnace, open or self-intersecting", "[shared]") {
    // The view is of the head's lips, and of the whole of the others.
    const auto [file, scale, centre, height] =
        GENERATE(table<std::string, double, std::string, double>(
            {{"head/head.obj", 50, "-4, 22", 60},
             {"meshes/stanford-bunny.obj", 200, "-3, 22", 35},
             {"meshes/scorpion.obj", 5, "0, 12", 35},
             {"meshes/hand.obj", 40, "0, 19", 40}}));
    CAPTURE(file);
    if (const auto shared = testing::shared_folder()) {
        const testing::TestScene scene{
            .material = R"({"type": "random_walk", "medium": {"sigma_s": 1}, "roughness": 0.3})",
            .shapes = fmt::format(
                R"([{{"type": "mesh", "file": {}, "transform": [{{"scale": {}}}], "material": "subject"}}])",
                in_quotes((*shared / "assets" / file).string()), scale),
            .camera = fmt::format(
                R"({{"type": "orthographic", "position": [{0}, 500], "look_at": [{0}, 0], "height": {1}}})",
                centre, height),
            .side = 32,
            .spp = 32};
        const Rendering rendering = scene.render();
        CHECK(rendering.picture.overall_mean()[0] == Approx(1).margin(1e-3));
        CHECK(std::ranges::count(rendering.guides.pixels, 0, &Guide::material) > 30);
    }
}

}  // namespace
}  // namespace pellucid
