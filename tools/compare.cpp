#include "tools/compare.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/image/sheet.h"
#include "core/io/file.h"
#include "core/io/image_file.h"
#include "core/parameters/spelling.h"
#include "scenes/comparison.h"
#include "tools/candidates.h"
#include "tools/scored_pixels.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr float error_map_scale = 0.5F;
constexpr std::size_t sheet_columns = 4;

/// The reference, or a candidate.
struct Entry {
    Candidate candidate;
    std::string file{};
    TimedRendering rendering{};
    Score score{};
};

/// A material's name may hold anything, so only its plain characters go into a file's.
void name_files(std::vector<Entry>& entries) {
    for (Entry& entry : entries) {
        std::string stem = lower_case(entry.candidate.name.substr(0, 100));
        std::ranges::replace_if(
            stem, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
        while (std::ranges::find(entries, stem + ".exr", &Entry::file) != entries.end()) {
            stem += '_';
        }
        entry.file = stem + ".exr";
    }
}

/// Creates nothing, so that a refusal leaves no trace.
void check_folder(const fs::path& folder, const std::vector<Entry>& entries) {
    if (folder.empty() || (fs::exists(folder) && !fs::is_directory(folder))) {
        throw InputError(fmt::format("-o {}: this is no folder; name one, new or old",
                                     in_quotes(folder.string())));
    }
    if (!fs::exists(folder)) {
        fs::path first_new = fs::absolute(folder);
        while (!fs::exists(first_new.parent_path())) {
            first_new = first_new.parent_path();
        }
        require_writable(first_new);
        return;
    }
    for (const Entry& entry : entries) {
        for (const std::string& file :
             {entry.file, std::string("report.json"), std::string("sheet.png")}) {
            require_safe_output(entry.candidate.scene, folder / file);
        }
    }
}

/// Fills in what the options leave unsaid from the scene's own "compare".
Comparison completed(Comparison comparison, const Node& source) {
    const DeclaredComparison declared = declared_comparison(source);
    if (comparison.material.empty()) {
        comparison.material = declared.material;
    }
    if (comparison.material.empty()) {
        source.fail(R"(name the material to compare, by --material or in the scene's "compare")");
    }
    if (comparison.candidates.empty() && comparison.material == declared.material) {
        comparison.candidates = declared.candidates.names;
        std::ranges::copy(declared.with, std::back_inserter(comparison.candidates));
    }
    if (comparison.candidates.empty()) {
        source.fail(R"(name what to compare it with, by --with or in the scene's "compare")");
    }
    return comparison;
}

Region scored_pixels(const Scene& scene, const std::string& material) {
    const DeclaredComparison declared = declared_comparison(scene.source);
    std::vector<std::string> materials{material};
    if (material == declared.material) {
        std::ranges::copy(declared.over, std::back_inserter(materials));
    }
    Region region = pixels_filled(scene, materials);
    if (region.empty()) {
        scene.source["materials"][material].fail(
            "it fills no pixel, so there is nothing to score; the camera must see a shape that "
            "wears it, directly or through clear glass");
    }
    return region;
}

/// The reference and the key come first in each pair of rows, then pictures above their errors.
Image draw_sheet(const std::vector<Entry>& entries, const Region& region) {
    const Entry& reference = entries.front();
    const Estimate& truth = reference.rendering.picture;
    const Tone tone = reference.candidate.scene.tone;
    // An error map is averaged until the reference's noise in it is about 5%.
    const int side = 1 + 2 * static_cast<int>(std::min(reference.score.noise / 0.1, 3.0));
    std::vector<std::vector<SheetCell>> rows;
    for (std::size_t i = 1; i < entries.size(); ++i) {
        if ((i - 1) % sheet_columns == 0) {
            rows.push_back({{"reference",
                             fmt::format("{}, noise {:.1f}%", reference.candidate.type,
                                         100 * reference.score.noise),
                             tone_map(truth.mean, tone)}});
            rows.push_back(
                {{"error", fmt::format("relative to the mean\nover {0} by {0} pixels", side),
                  error_legend(truth.mean.width, truth.mean.height, error_map_scale)}});
        }
        const auto& [candidate, file, rendering, score] = entries[i];
        rows[rows.size() - 2].push_back({candidate.name, fmt::format("{:.1f} s", rendering.seconds),
                                         tone_map(rendering.picture.mean, tone)});
        rows.back().push_back(
            {fmt::format("error {:.1f}%", 100 * score.error),
             fmt::format("bias {:+.1f}%", fmt::join((score.bias * 100).channels, " ")),
             signed_error_map(signed_error(rendering.picture, truth, region, side),
                              error_map_scale)});
    }
    return lay_out_sheet(rows);
}

std::string to_json(const std::vector<Entry>& entries,
                    const std::vector<Candidates::Skipped>& skipped, const std::string& material,
                    const Region& region) {
    Json report{{"material", material},
                {"pixels", region.size()},
                {"reference", {}},
                {"candidates", Json::array()},
                {"skipped", Json::array()}};
    for (const auto& [name, reason] : skipped) {
        report["skipped"].push_back({{"name", name}, {"reason", reason}});
    }
    for (const auto& [candidate, file, rendering, score] : entries) {
        Json item{{"name", candidate.name},
                  {"type", candidate.type},
                  {"file", file},
                  {"noise", score.noise},
                  {"spp", rendering.spp},
                  {"seconds", rendering.seconds},
                  {"lost_paths", rendering.lost_paths}};
        if (report["reference"].is_null()) {
            report["reference"] = item;
        } else {
            item.update({{"error", score.error}, {"bias", score.bias.channels}});
            report["candidates"].push_back(item);
        }
    }
    return report.dump(2);
}

std::string to_table(const std::vector<Entry>& entries) {
    std::vector<const Entry*> ranked;
    std::size_t width = 0;
    for (const Entry& entry : entries) {
        ranked.push_back(&entry);
        width = std::max(width, entry.candidate.name.size());
    }
    std::stable_sort(ranked.begin() + 1, ranked.end(),
                     [](auto* a, auto* b) { return a->score.error < b->score.error; });
    std::string table =
        fmt::format("{:{}}   error   noise   bias R       G       B   seconds\n", "", width);
    for (const Entry* entry : ranked) {
        const Score& score = entry->score;
        const bool is_reference = entry == ranked.front();
        table += fmt::format(
            "{:{}}  {:>6}  {:6.4f}  {:>23}  {:8.1f}\n", entry->candidate.name, width,
            is_reference ? "" : fmt::format("{:.4f}", score.error), score.noise,
            is_reference ? "" : fmt::format("{:+7.3f}", fmt::join(score.bias.channels, " ")),
            entry->rendering.seconds);
    }
    return table;
}

std::vector<Entry> load_entries(const SceneRequest& request, const Node& source,
                                const Comparison& comparison, const Audience& audience,
                                std::vector<Candidates::Skipped>& skipped) {
    const Node materials = source["materials"];
    if (const auto names = materials.keys(); !materials.has(comparison.material)) {
        materials.fail(fmt::format("--material: there is no material {}; {}",
                                   in_quotes(comparison.material),
                                   suggest(comparison.material, names)));
    }
    const Node material = materials[comparison.material];
    const Node as_written = material.clone();
    if (!comparison.reference_type.empty()) {
        static_cast<void>(material_catalog().read(as_written));  // Its faults are still faults.
        material.set("", retyped(as_written, comparison.reference_type, "--reference"));
    }
    const Scene scene = request.load(source, audience);
    if (scene.settings.spp < 2 && !scene.settings.seconds) {
        source["render"]["spp"].fail("one sample gives no measure of noise; use at least 2");
    }

    std::vector<Entry> entries{{{"reference", material_catalog().type_of(material).name, scene}}};
    Candidates candidates =
        make_candidates(scene, as_written, comparison.material, comparison.candidates);
    skipped = std::move(candidates.skipped);
    for (const auto& [name, reason] : skipped) {
        audience.tell(fmt::format("skipped {}: {}", name, reason));
    }
    for (Candidate& candidate : candidates.made) {
        for (const std::string& note : candidate.scene.notes) {
            if (std::ranges::find(scene.notes, note) == scene.notes.end()) {
                audience.tell(note);
            }
        }
        entries.push_back({std::move(candidate)});
    }
    name_files(entries);
    return entries;
}

}  // namespace

Report compare(const SceneRequest& request, const Comparison& asked, const Audience& audience) {
    const Node source = request.read();
    const Comparison comparison = completed(asked, source);
    std::vector<Candidates::Skipped> skipped;
    std::vector<Entry> entries = load_entries(request, source, comparison, audience, skipped);
    check_folder(comparison.folder, entries);
    const Scene& scene = entries.front().candidate.scene;
    const Region region = scored_pixels(scene, comparison.material);

    const Estimate& truth = entries.front().rendering.picture;
    for (Entry& entry : entries) {
        entry.rendering = render_for(audience, entry.candidate.name, entry.candidate.scene);
        if (is_black(mean_over(truth.mean, region))) {
            scene.source["lights"].fail(
                "no light reaches the material, so errors have no scale; add or move a light");
        }
        entry.score = score(entry.rendering.picture, truth, region);
    }

    fs::create_directories(comparison.folder);
    for (const Entry& entry : entries) {
        write_file(comparison.folder / entry.file,
                   encode_exr(entry.candidate.scene, entry.rendering));
    }
    const fs::path sheet = comparison.folder / "sheet.png";
    write_file(sheet, encode_png(draw_sheet(entries, region)));
    const std::string json = to_json(entries, skipped, comparison.material, region);
    write_file(comparison.folder / "report.json", json + "\n");
    return {fmt::format("{}\nThe pictures and their errors are in {}\n", to_table(entries),
                        fs::absolute(sheet).string()),
            json};
}

}  // namespace pellucid
