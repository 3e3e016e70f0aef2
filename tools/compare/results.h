#pragma once

#include "tools/candidates.h"
#include "tools/compare.h"
#include "tools/compare/confidence.h"
#include "tools/compare/regions.h"

namespace pellucid {

/// How a candidate fares over some pixels.
struct Verdict {
    SquaredError error;
    Rgb bias;
    double flip = 0;
};

/// A picture in a comparison: the reference, a model's, or a frame that was made elsewhere.
struct Entry {
    std::string name;
    std::string type;
    std::optional<Scene> scene{};  // A frame has none.
    std::filesystem::path file{};  // In the output folder, or a frame's own.
    TimedRendering rendering{};

    double noise = 0;
    /// HDR. The reference's is that of a picture which differs from it by its noise alone.
    Grid<float> flip_map{};
    double ldr_flip = 0;
    /// Over all scored pixels, then over each region. An empty region, or the reference, has none.
    std::array<std::optional<Verdict>, 1 + Regions::names.size()> verdicts{};
    std::vector<std::string> warnings{};

    [[nodiscard]] const Verdict& overall() const { return *verdicts.front(); }
};

/// All that is known of a comparison, which is filled in as it goes.
struct Results {
    std::string material;
    std::vector<Entry> entries{};  // The reference comes first.
    std::vector<Candidates::Skipped> skipped{};
    Region scored{};
    Regions regions{};
    bool was_cached = false;

    [[nodiscard]] const Entry& reference() const { return entries.front(); }
    [[nodiscard]] const Scene& scene() const { return *reference().scene; }
    [[nodiscard]] std::span<const Entry> candidates() const {
        return std::span(entries).subspan(1);
    }
    /// The side of a square of pixels over which the reference's noise averages to about 5%.
    [[nodiscard]] int smoothing() const {
        return 1 + 2 * static_cast<int>(std::min(reference().noise / 0.1, 3.0));
    }
};

/// Loads all the scenes and frames and finds the pixels to score, so that any fault in them is
/// found before the first render.
Results prepare_comparison(const SceneRequest& request, const Node& source, const Comparison& asked,
                           const Audience& audience);

/// What report.json holds.
std::string to_json(const Results& results);
/// The ranking, for a terminal.
std::string to_table(const Results& results);
/// Each picture above its error.
Image draw_sheet(const Results& results);
/// A web page that needs no other file.
std::string to_page(const Results& results);

}  // namespace pellucid
