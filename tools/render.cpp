#include "tools/render.h"

#include <fmt/format.h>

#include <chrono>

#include "core/io/exr_parts.h"
#include "core/io/file.h"
#include "core/io/gltf/file.h"
#include "integrators/gathering.h"
#include "scenes/comparison.h"
#include "scenes/gltf/import.h"
#include "scenes/named_files.h"
#include "scenes/version.h"

namespace pellucid {
namespace {

template <class Pixel, class ValueOf>
void set_channel(ExrPart& part, const std::string& name, const Grid<Pixel>& grid,
                 ValueOf value_of) {
    std::vector<float>& values = part.channels[name];
    values.resize(grid.pixels.size());
    std::ranges::transform(grid.pixels, values.begin(), value_of);
}

void require_none_of(std::span<const std::filesystem::path> inputs,
                     const std::filesystem::path& output) {
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code absent; std::filesystem::equivalent(input, output, absent)) {
            throw InputError(
                fmt::format("{}: the scene reads this file; write to another", output.string()));
        }
    }
}

}  // namespace

std::string version() { return PELLUCID_VERSION; }

Node SceneRequest::read_all_frames() const {
    Node source = is_gltf(file) ? scene_of_gltf(file) : Node::parse(read_file(file), file);
    require_known_version(source);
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
    Gathering gathering(scene.view.width, scene.view.height);
    return render_for(audience, label, scene, gathering, {});
}

TimedRendering render_for(const Audience& audience, const std::string& label, const Scene& scene,
                          Gathering& gathering, const Keeper& keeper) {
    const auto start = std::chrono::steady_clock::now();
    audience.show_progress(label, 0);
    TimedRendering rendering{render(
        scene.world, scene.view, scene.settings,
        [&](double share) { audience.show_progress(label, share); }, gathering, keeper)};
    audience.show_progress(label, 1);
    rendering.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    tell_of_lost_paths(audience, label, rendering);
    return rendering;
}

void set_estimate(ExrPart& part, const Estimate& picture) {
    const bool knows_variance = picture.knows_variance();
    for (int i = 0; i < 3; ++i) {
        const std::string colour(1, "RGB"[i]);
        const auto channel = [i](Rgb value) { return value[i]; };
        set_channel(part, colour, picture.mean, channel);
        if (knows_variance) {
            set_channel(part, "variance." + colour, picture.variance, channel);
        }
    }
}

ExrPart picture_part(const Scene& scene, const Rendering& rendering) {
    ExrPart part{"picture", scene.view.width, scene.view.height};
    set_estimate(part, rendering.picture);
    for (int i = 0; i < 3; ++i) {
        set_channel(part, fmt::format("albedo.{}", "RGB"[i]), rendering.guides,
                    [i](const Guide& guide) { return guide.albedo[i]; });
        set_channel(part, fmt::format("normal.{}", "XYZ"[i]), rendering.guides,
                    [i](const Guide& guide) { return guide.normal[i]; });
    }
    set_channel(part, "Z", rendering.guides, [&](const Guide& guide) {
        return static_cast<float>(guide.depth / scene.mm_per_unit);
    });

    const Node resolved = scene.source.clone();
    resolved.set("/render/spp", std::to_string(std::max(rendering.spp, 1)));
    part.attributes = {{"pellucid.scene", resolved.dump()},
                       {"pellucid.seed", std::to_string(scene.settings.seed)},
                       {"pellucid.stream", std::to_string(scene.settings.stream)},
                       {"pellucid.spp", std::to_string(rendering.spp)},
                       {"pellucid.version", version()}};
    return part;
}

std::string encode_exr(const Scene& scene, const Rendering& rendering) {
    return encode_exr({picture_part(scene, rendering)});
}

void require_safe_output(const Scene& scene, const std::filesystem::path& output) {
    require_writable(output);
    require_none_of(scene.source.files(), output);
    require_none_of(files_named_by(scene.source), output);  // Such as a candidate's.
}

void require_picture_name(const std::filesystem::path& output) {
    const std::string extension = extension_of(output);
    if (extension != ".exr" && extension != ".png") {
        throw InputError(fmt::format(
            "{}: cannot write this kind of file; end the name in .exr or .png", output.string()));
    }
}

Report render_to_file(const SceneRequest& request, const std::filesystem::path& output,
                      const Audience& audience, const RenderJob& job) {
    check_job(job, output, request.seconds.has_value());
    const Node written = request.read();
    const Scene scene = request.load(written.clone(), audience);
    require_safe_output(scene, output);
    if (request.candidate) {  // What it stands in for is the user's too.
        require_none_of(files_named_by(SceneRequest{request.file, request.overrides}.read()),
                        output);
    }
    return run_job(job, scene, written, output, audience);
}

}  // namespace pellucid
