#include "tools/slurm/plans.h"

#include <fmt/core.h>

#include "core/io/file.h"
#include "tools/checkpoint/earlier_work.h"
#include "tools/compare/sweep.h"
#include "tools/sequence.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

/// Adds an option if it has a value. Joined by "=", a value that starts with "-" is still one.
template <class Value>
void add_option(Words& words, const char* name, const std::optional<Value>& value) {
    if (value) {
        words.push_back(fmt::format("{}={}", name, *value));
    }
}

void add_each(Words& words, const char* name, const Words& values) {
    for (const std::string& value : values) {
        add_option(words, name, value.empty() ? std::nullopt : std::optional(value));
    }
}

Words words_for(const char* command, const SceneRequest& request) {
    Words words{command, fs::absolute(request.file).string()};
    add_each(words, "--set", request.overrides);
    add_option(words, "--candidate", request.candidate);
    return words;
}

/// One picture and its parts.
struct SharedPicture {
    SceneRequest request;
    fs::path output;
    std::vector<fs::path> parts;
};

struct PictureProgress {
    bool is_done = false;
    std::vector<bool> parts{};  // Whether each is done.
    Words tone{};               // For the merge, as parts may be from before it was changed.
};

PictureProgress find_progress(const SharedPicture& picture, const Audience& audience) {
    const Node written = picture.request.read();
    const Scene scene = picture.request.load(written.clone(), audience);
    require_safe_output(scene, picture.output);
    RenderRecord own = blank_record(scene, std::nullopt);
    const bool is_done = EarlierWork(picture.output, own, written).satisfies(scene);
    std::vector<bool> done(picture.parts.size(), is_done);
    const auto count = static_cast<int>(picture.parts.size());
    for (int index = 0; index < count && !is_done; ++index) {
        own.part = {index, count};
        const EarlierWork work(picture.parts[index], own, written);
        if (!work.objection.empty()) {
            throw InputError(fmt::format("{}. Remove {}, or write to another output",
                                         work.objection, work.file.parent_path().string()));
        }
        done[index] = work.satisfies(scene);
    }
    return {is_done,
            done,
            {fmt::format("--exposure={}", scene.tone.exposure),
             "--tone=" + lower_case(scene.source["film"]["tone"].text())}};
}

void add_picture(ArrayPlan& plan, const SceneRequest& request, const fs::path& output,
                 const SharedRender& render, const Audience& audience) {
    const int count = render.parts.value_or(render.frames ? 1 : SharedRender::usual_parts);
    SharedPicture picture{request, output, {}};
    for (int index = 0; index < count; ++index) {
        picture.parts.push_back(plan.folder / fmt::format("{}.part-{}-of-{}.exr",
                                                          output.stem().string(), index, count));
    }
    // Loading is slow, so only the first scene is loaded just to check it.
    const auto exists = [](const fs::path& file) { return fs::exists(file); };
    const PictureProgress progress =
        plan.merges.empty() || exists(output) || std::ranges::any_of(picture.parts, exists)
            ? find_progress(picture, plan.merges.empty() ? audience : Audience{})
            : PictureProgress{.parts = std::vector<bool>(count)};

    Words merge = Words{"merge", "-o", output.string()} + progress.tone;
    for (int index = 0; index < count; ++index) {
        const std::string file = picture.parts[index].string();
        Words task = words_for("render", request) +
                     Words{"-o", file, fmt::format("--part={}/{}", index, count), "--resume"};
        add_option(task, "--checkpoint", render.checkpoint_seconds);
        plan.tasks.push_back({task, progress.parts[index]});
        merge.push_back(file);
    }
    plan.merges.push_back(
        {render.keeps_sums ? merge : merge + Words{"--picture-only"}, progress.is_done});
}

}  // namespace

ArrayPlan plan_render(const SceneRequest& request, const SharedRender& render,
                      const Audience& audience) {
    const fs::path output = fs::absolute(render.output);
    require_picture_name(output);
    ArrayPlan plan{output.string() + ".job"};
    require_output_folder(plan.folder);
    if (!render.frames) {
        add_picture(plan, request, output, render, audience);
        return plan;
    }
    for (const auto& [frame, file] :
         plan_sequence(request.read_all_frames(), *render.frames, output)) {
        SceneRequest still = request;
        still.overrides.push_back(fmt::format("/frame={}", frame));
        add_picture(plan, still, file, render, audience);
    }
    return plan;
}

ArrayPlan plan_sweep(const SceneRequest& request, const Comparison& asked, const std::string& sweep,
                     bool uses_cache) {
    const SweepProgress progress = sweep_progress(request, asked, sweep);
    const fs::path folder = fs::absolute(asked.folder);
    Words whole = words_for("compare", request) +
                  Words{"-o", folder.string(), "--sweep=" + sweep, "--resume"};
    add_each(whole, "--material", {asked.material});
    add_each(whole, "--with", asked.candidates);
    add_each(whole, "--reference", {asked.reference_type});
    for (const std::string& frame : asked.frames) {
        const std::size_t file = frame.find('=') + 1;
        whole.push_back("--image=" + frame.substr(0, file) +
                        fs::absolute(frame.substr(file)).string());
    }
    add_option(whole, "--noise", asked.reference.noise);
    add_option(whole, "--max-error", asked.max_error);
    if (!uses_cache) {
        whole.emplace_back("--no-cache");
    }

    ArrayPlan plan{.folder = folder / "job", .merges = {{whole, progress.has_summary}}};
    require_output_folder(plan.folder);
    for (const bool is_done : progress.steps) {
        plan.tasks.push_back(
            {whole + Words{fmt::format("--step={}", plan.tasks.size() + 1)}, is_done});
    }
    return plan;
}

}  // namespace pellucid
