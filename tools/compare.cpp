#include "tools/compare.h"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "core/image/flip.h"
#include "core/io/draft.h"
#include "core/io/image_file.h"
#include "tools/compare/frame.h"
#include "tools/compare/results.h"

namespace pellucid {
namespace {

/// Fills in an entry's FLIP. Only the scored pixels count, so a frame's background does not.
void measure_flip(const Image& picture, const Results& results, Entry& entry) {
    const Image& truth = results.reference().rendering.picture.mean;
    Image test = truth;
    std::vector<Rgb> subject;
    for (const std::size_t pixel : results.scored) {
        test.pixels[pixel] = picture.pixels[pixel];
        subject.push_back(truth.pixels[pixel]);
    }
    entry.flip_map = hdr_flip(truth, test, flip_exposures(subject));
    const Tone tone = results.scene().tone;
    entry.ldr_flip =
        mean_over(ldr_flip(tone_map(truth, tone), tone_map(test, tone)), results.scored);
}

/// The picture plus as much noise again, from the differences between pairs of its replicates.
Image with_fresh_noise(const Rendering& rendering) {
    Image noisy = rendering.picture.mean;
    const std::size_t used = rendering.replicates.size() / 2 * 2;
    for (std::size_t i = 0; i < used; ++i) {
        const float weight = (i % 2 == 0 ? 1.0F : -1.0F) / static_cast<float>(used);
        std::ranges::transform(noisy.pixels, rendering.replicates[i].pixels, noisy.pixels.begin(),
                               [weight](Rgb total, Rgb one) { return total + one * weight; });
    }
    return noisy;
}

void add_reference(Results& results, const ReferenceOptions& options, const Audience& audience) {
    Reference reference = render_reference(results.scene(), results.scored, options, audience);
    if (is_black(mean_over(reference.picture.mean, results.scored))) {
        results.scene().source["lights"].fail(
            "no light reaches the material, so errors have no scale; add or move a light");
    }
    results.was_cached = reference.was_cached;
    Entry& entry = results.entries.front();
    entry.noise = score(reference.picture, reference.picture, results.scored).noise;
    entry.rendering = std::move(reference);
    measure_flip(with_fresh_noise(entry.rendering), results, entry);
}

void judge(Entry& entry, const Results& results, const Audience& audience) {
    const Rendering& truth = results.reference().rendering;
    if (entry.scene) {
        entry.rendering =
            render_candidate(entry.name, *entry.scene, truth, results.scored, audience);
    } else {
        std::ranges::copy(
            frame_faults(entry.rendering.picture.mean, truth.picture.mean, results.scored),
            std::back_inserter(entry.warnings));
    }
    for (const std::string& warning : entry.warnings) {
        audience.tell(fmt::format("{}: {}", entry.name, warning));
    }

    const Estimate& picture = entry.rendering.picture;
    entry.noise = score(picture, truth.picture, results.scored).noise;
    measure_flip(picture.mean, results, entry);
    for (std::size_t i = 0; i < entry.verdicts.size(); ++i) {
        const Region& pixels = i == 0 ? results.scored : results.regions.pixels[i - 1];
        if (!pixels.empty()) {
            entry.verdicts[i] = {SquaredError(entry.rendering, truth, pixels),
                                 score(picture, truth.picture, pixels).bias,
                                 mean_over(entry.flip_map, pixels)};
        }
    }
    entry.rendering.replicates.clear();
}

std::vector<NamedBytes> encode_pictures(const Results& results) {
    std::vector<NamedBytes> files{{"sheet.png", {}}, {"index.html", {}}};
    std::vector<std::function<std::string()>> encoders{
        [&] { return encode_png(draw_sheet(results)); }, [&] { return to_page(results); }};
    for (const Entry& entry : results.entries) {
        if (entry.scene) {
            files.push_back({entry.file, {}});
            encoders.emplace_back([&] { return encode_exr(*entry.scene, entry.rendering); });
        }
    }
    tbb::parallel_for(std::size_t{0}, files.size(),
                      [&](std::size_t i) { files[i].bytes = encoders[i](); });
    return files;
}

}  // namespace

Report compare(const SceneRequest& request, const Node& source, const Comparison& asked,
               const Audience& audience) {
    Results results = prepare_comparison(request, source, asked, audience);
    add_reference(results, asked.reference, audience);
    std::string failure;
    for (Entry& entry : std::span(results.entries).subspan(1)) {
        judge(entry, results, audience);
        add_line(failure, excess_error(entry.name, entry.overall().error.root(), asked.max_error));
    }
    results.entries.front().rendering.replicates.clear();

    const std::string json = to_json(results);
    std::vector<NamedBytes> files = encode_pictures(results);
    files.push_back({"report.json", json + "\n"});
    write_files(asked.folder, files);
    return {fmt::format("{}\nThe report is {}\n", to_table(results),
                        std::filesystem::absolute(asked.folder / "index.html").string()),
            json, failure};
}

}  // namespace pellucid
