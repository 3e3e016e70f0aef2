// Turns what the user asks to compare into scenes and frames.

#include <fmt/core.h>

#include "core/io/file.h"
#include "scenes/comparison.h"
#include "tools/compare/frame.h"
#include "tools/compare/results.h"
#include "tools/truth.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;

/// Fills in what the options leave unsaid from the scene's own "compare".
Comparison completed(Comparison comparison, const Node& source) {
    const DeclaredComparison declared = declared_comparison(source);
    comparison.material = material_to_replace(source, comparison.material);
    if (!comparison.candidates.empty() || !comparison.frames.empty()) {
        return comparison;
    }
    if (comparison.material == declared.material) {
        comparison.candidates = declared.candidates.names;
        std::ranges::copy(declared.with, std::back_inserter(comparison.candidates));
    }
    if (comparison.candidates.empty()) {
        source.fail(
            R"(name what to compare it with, by --with or --image or in the scene's "compare")");
    }
    return comparison;
}

Results load_scenes(const SceneRequest& request, const Node& source, const Comparison& comparison,
                    const Audience& audience) {
    const Node material = source["materials"][comparison.material];
    const Node as_written = material.clone();
    const Scene scene =
        load_truth(request, source, comparison.material, comparison.reference_type, audience);
    if (scene.settings.spp < 2 && !scene.settings.seconds && !comparison.reference.noise) {
        source["render"]["spp"].fail("one sample gives no measure of noise; use at least 2");
    }

    Candidates candidates =
        make_candidates(scene, as_written, comparison.material, comparison.candidates);
    Results results{comparison.material,
                    {{"reference", material_catalog().type_of(material).name, scene}},
                    std::move(candidates.skipped)};
    for (const auto& [name, reason] : results.skipped) {
        audience.tell(fmt::format("skipped {}: {}", name, reason));
    }
    for (Candidate& candidate : candidates.made) {
        for (const std::string& note : candidate.scene.notes) {
            if (std::ranges::find(scene.notes, note) == scene.notes.end()) {
                audience.tell(note);
            }
        }
        results.entries.push_back({candidate.name, candidate.type, std::move(candidate.scene)});
    }
    return results;
}

/// A material's name may hold anything, so only its plain characters go into a file's.
void name_files(std::vector<Entry>& entries) {
    for (Entry& entry : entries) {
        std::string stem = lower_case(entry.name.substr(0, 100));
        std::ranges::replace_if(
            stem, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
        while (std::ranges::find(entries, fs::path(stem + ".exr"), &Entry::file) != entries.end()) {
            stem += '_';
        }
        entry.file = stem + ".exr";
    }
}

Entry load_frame(const std::string& option, const Results& results) {
    const std::size_t equals = option.find('=');
    if (equals == 0 || equals >= option.size() - 1) {
        throw InputError(
            fmt::format("--image {}: expected NAME=FILE, such as engine=frame.exr", option));
    }
    const fs::path file = option.substr(equals + 1);
    Entry entry{.name = option.substr(0, equals), .type = "image", .file = fs::absolute(file)};
    if (std::ranges::find(results.entries, entry.name, &Entry::name) != results.entries.end()) {
        throw InputError(fmt::format("--image {}: another picture is named {}; choose a new name",
                                     option, in_quotes(entry.name)));
    }
    const View& view = results.scene().view;
    entry.rendering.picture = {read_frame(file, view.width, view.height, "the scene's film"),
                               Image(view.width, view.height)};
    if (!holds_radiance(file)) {
        entry.warnings.emplace_back(
            "it holds display colours, so any tone curve or clipping counts as error; capture "
            "linear radiance as EXR");
    }
    return entry;
}

void check_outputs(const fs::path& folder, const Results& results) {
    require_output_folder(folder);
    if (!fs::exists(folder)) {
        return;
    }
    std::vector<fs::path> outputs{"index.html", "report.json", "sheet.png"};
    for (const Entry& entry : results.entries) {
        if (entry.scene) {
            outputs.push_back(entry.file);
        }
    }
    for (const Entry& entry : results.entries) {
        for (const fs::path& output : outputs) {
            entry.scene ? require_safe_output(*entry.scene, folder / output)
                        : require_not_frame(entry.file, folder / output);
        }
    }
}

void find_pixels(Results& results) {
    const Scene& scene = results.scene();
    results.scored = scored_pixels(scene, results.material);
    results.regions =
        find_regions(scene, scored_materials(scene, results.material), results.scored);
}

}  // namespace

void require_output_folder(const fs::path& folder) {
    const auto is_there = [](const fs::path& path) {
        std::error_code unreachable;
        return fs::exists(fs::symlink_status(path, unreachable));
    };
    if (std::error_code broken;
        folder.empty() || (is_there(folder) && !fs::is_directory(folder, broken))) {
        throw InputError(fmt::format("-o {}: this is no folder; name one, new or old",
                                     in_quotes(folder.string())));
    }
    fs::path first_new = is_there(folder) ? folder / "..." : fs::absolute(folder);
    while (!is_there(first_new.parent_path())) {
        first_new = first_new.parent_path();
    }
    require_writable(first_new);
}

Results prepare_comparison(const SceneRequest& request, const Node& source, const Comparison& asked,
                           const Audience& audience) {
    const Comparison comparison = completed(asked, source);
    Results results = load_scenes(request, source, comparison, audience);
    name_files(results.entries);
    for (const std::string& frame : comparison.frames) {
        results.entries.push_back(load_frame(frame, results));
    }
    check_outputs(comparison.folder, results);
    find_pixels(results);
    return results;
}

}  // namespace pellucid
