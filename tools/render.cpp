#include "tools/render.h"

#include <fmt/format.h>

#include <chrono>
#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "core/io/gltf/file.h"
#include "core/io/image_file.h"
#include "scenes/comparison.h"
#include "scenes/gltf/import.h"

namespace pellucid {

std::string version() { return PELLUCID_VERSION; }

Node SceneRequest::read_all_frames() const {
    Node source = is_gltf(file) ? scene_of_gltf(file) : Node::parse(read_file(file), file);
    // Some changes steer a glTF's import. The rest apply to what that brings in.
    std::vector<std::string> changes = overrides;
    const auto later =
        std::stable_partition(changes.begin(), changes.end(), [&](const std::string& change) {
            return change.starts_with("/gltf") ||
                   (source.has("gltf") &&
                    (change.starts_with("/units=") || change.starts_with("/film/")));
        });
    apply_overrides(source, {changes.begin(), later});
    import_gltf(source);
    apply_overrides(source, {later, changes.end()});
    return candidate ? with_candidate(source, *candidate) : source;
}

Node SceneRequest::read() const {
    Node source = read_all_frames();
    settle_frame(source);
    return source;
}

Scene SceneRequest::load(const Node& source, const Audience& audience) const {
    Scene scene = load_scene(source);
    scene.settings.seconds = seconds;
    std::ranges::for_each(scene.notes, audience.tell);
    return scene;
}

void tell_of_lost_paths(const Audience& audience, const std::string& label,
                        const Rendering& rendering) {
    if (rendering.lost_paths > 0) {
        audience.tell(fmt::format("{}: {} paths were lost, so the picture is that much too dark",
                                  label, rendering.lost_paths));
    }
}

TimedRendering render_for(const Audience& audience, const std::string& label, const Scene& scene) {
    const auto start = std::chrono::steady_clock::now();
    audience.show_progress(label, 0);
    TimedRendering rendering{render(scene.world, scene.view, scene.settings,
                                    [&](double share) { audience.show_progress(label, share); })};
    audience.show_progress(label, 1);
    rendering.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    tell_of_lost_paths(audience, label, rendering);
    return rendering;
}

std::string encode_exr(const Scene& scene, const Rendering& rendering) {
    std::vector<ExrChannel> channels;
    const auto add = [&](const std::string& name, const auto& grid, auto value_of) {
        channels.push_back({name, {}});
        std::ranges::transform(grid.pixels, std::back_inserter(channels.back().values), value_of);
    };
    for (int i = 0; i < 3; ++i) {
        const std::string colour(1, "RGB"[i]);
        const auto channel = [i](Rgb value) { return value[i]; };
        add(colour, rendering.picture.mean, channel);
        if (rendering.spp > 1) {
            add("variance." + colour, rendering.picture.variance, channel);
        }
        add("albedo." + colour, rendering.guides,
            [i](const Guide& guide) { return guide.albedo[i]; });
        add(fmt::format("normal.{}", "XYZ"[i]), rendering.guides,
            [i](const Guide& guide) { return guide.normal[i]; });
    }
    add("Z", rendering.guides,
        [&](const Guide& guide) { return static_cast<float>(guide.depth / scene.mm_per_unit); });

    const Node resolved = scene.source.clone();
    resolved.set("/render/spp", std::to_string(rendering.spp));
    return encode_exr(scene.view.width, scene.view.height, channels,
                      {{"pellucid.scene", resolved.dump()},
                       {"pellucid.seed", std::to_string(scene.settings.seed)},
                       {"pellucid.stream", std::to_string(scene.settings.stream)},
                       {"pellucid.spp", std::to_string(rendering.spp)},
                       {"pellucid.version", version()}});
}

void require_safe_output(const Scene& scene, const std::filesystem::path& output) {
    require_writable(output);
    for (const std::filesystem::path& input : scene.source.files()) {
        if (std::error_code absent; std::filesystem::equivalent(input, output, absent)) {
            throw InputError(
                fmt::format("{}: the scene reads this file; write to another", output.string()));
        }
    }
}

void require_picture_name(const std::filesystem::path& output) {
    const std::string extension = extension_of(output);
    if (extension != ".exr" && extension != ".png") {
        throw InputError(fmt::format(
            "{}: cannot write this kind of file; end the name in .exr or .png", output.string()));
    }
}

Report render_to_file(const SceneRequest& request, const std::filesystem::path& output,
                      const Audience& audience) {
    require_picture_name(output);
    const Scene scene = request.load(request.read(), audience);
    require_safe_output(scene, output);
    return write_picture(scene, output, audience);
}

Report write_picture(const Scene& scene, const std::filesystem::path& output,
                     const Audience& audience) {
    const TimedRendering rendering = render_for(audience, output.filename().string(), scene);
    write_file(output, extension_of(output) == ".exr"
                           ? encode_exr(scene, rendering)
                           : encode_png(tone_map(rendering.picture.mean, scene.tone)));

    const Rgb mean = rendering.picture.overall_mean();
    const Rgb error = rendering.picture.standard_error();
    const nlohmann::ordered_json json{{"spp", rendering.spp},
                                      {"mean", mean.channels},
                                      {"standard_error", error.channels},
                                      {"lost_paths", rendering.lost_paths},
                                      {"seconds", rendering.seconds}};
    return {fmt::format("Wrote {}: {} spp in {:.1f} s, mean {:.5g}, standard error {:.2g}\n",
                        output.string(), rendering.spp, rendering.seconds,
                        fmt::join(mean.channels, " "), fmt::join(error.channels, " ")),
            json.dump()};
}

}  // namespace pellucid
