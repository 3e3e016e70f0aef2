#pragma once

#include "scenes/scene.h"
#include "tools/checkpoint/record.h"

namespace pellucid {

/// The record that a render of this scene starts with.
RenderRecord blank_record(const Scene& scene, std::optional<SamplePart> part);

/// What lies at a path that a render may write to.
struct EarlierWork {
    std::filesystem::path file;
    std::optional<RenderRecord> record{};  // If it is of this very render.
    std::string objection{};               // Why not, if there is some other file.

    /// `own` is the render's record, and `written` is its scene's JSON from before it was loaded.
    EarlierWork(std::filesystem::path path, const RenderRecord& own, const Node& written);

    [[nodiscard]] bool is_unfinished() const { return record && !record->is_finished; }
    /// Whether there is nothing to add to it.
    [[nodiscard]] bool satisfies(const Scene& scene) const;
    /// The mean count of samples that could be continued from.
    [[nodiscard]] double reached() const {
        return record && record->holds_sums ? record->reached : 0;
    }
};

}  // namespace pellucid
