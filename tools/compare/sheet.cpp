#include "core/image/sheet.h"

#include <fmt/format.h>

#include "tools/compare/results.h"

namespace pellucid {

/// The reference and the key come first in each pair of rows.
Image draw_sheet(const Results& results) {
    constexpr float full_scale = 0.5F;
    constexpr std::size_t columns = 4;
    const Entry& reference = results.reference();
    const Estimate& truth = reference.rendering.picture;
    const Tone tone = results.scene().tone;
    const int side = results.smoothing();
    std::vector<std::vector<SheetCell>> rows;
    for (const Entry& entry : results.candidates()) {
        if (rows.empty() || rows.back().size() > columns) {
            rows.push_back(
                {{"reference",
                  fmt::format("{}, noise {:.1f}%", reference.type, 100 * reference.noise),
                  tone_map(truth.mean, tone)}});
            rows.push_back(
                {{"error", fmt::format("relative to the mean\nover {0} by {0} pixels", side),
                  error_legend(truth.mean.width, truth.mean.height, full_scale)}});
        }
        const Estimate& picture = entry.rendering.picture;
        rows[rows.size() - 2].push_back(
            {entry.name, entry.scene ? fmt::format("{:.1f} s", entry.rendering.seconds) : "image",
             tone_map(picture.mean, tone)});
        rows.back().push_back(
            {fmt::format("error {:.1f}%", 100 * entry.overall().error.root()),
             fmt::format("bias {:+.1f}%", fmt::join((entry.overall().bias * 100).channels, " ")),
             signed_error_map(signed_error(picture, truth, results.scored, side), full_scale)});
    }
    return lay_out_sheet(rows);
}

}  // namespace pellucid
