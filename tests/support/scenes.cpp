#include "tests/support/scenes.h"

#include <fmt/core.h>

namespace pellucid::testing {
namespace {

Rendering render_losing_nothing(const Scene& scene, const RenderSettings& settings) {
    Rendering rendering = render(scene.world, scene.view, settings);
    CHECK(rendering.lost_paths == 0);
    return rendering;
}

}  // namespace

std::string TestScene::json() const {
    return fmt::format(
        R"({{"units": "mm", "camera": {}, "film": {{"width": {}, "height": {}}}, "render": {{"spp": {}}},
            "lights": {}, "materials": {{"subject": {}}}, "shapes": {}}})",
        camera, side, side, spp, lights, material, shapes);
}

Scene TestScene::load() const {
    const Node source = Node::parse(json(), "test.json");
    apply_overrides(source, overrides);
    return load_scene(source);
}

Rendering TestScene::render() const {
    const Scene scene = load();
    return render_losing_nothing(scene, scene.settings);
}

std::array<Measured, 3> TestScene::measure(double tolerance) const {
    constexpr double most_paths = 1e8;
    const Scene scene = load();
    RenderSettings settings = scene.settings;
    settings.stream = 1;
    const Estimate trial = render_losing_nothing(scene, settings).picture;
    const double relative_error =
        max_channel(ratio_or_zero(trial.standard_error(), trial.overall_mean()));
    const double needed = spp * square(4 * relative_error / tolerance);
    settings.spp = static_cast<int>(
        std::clamp<double>(needed, spp, std::max<double>(spp, most_paths / square(side))));
    settings.stream = 0;

    const Estimate picture = render_losing_nothing(scene, settings).picture;
    std::array<Measured, 3> channels;
    for (int channel = 0; channel < 3; ++channel) {
        channels[channel] = {picture.overall_mean()[channel], picture.standard_error()[channel]};
    }
    return channels;
}

}  // namespace pellucid::testing
