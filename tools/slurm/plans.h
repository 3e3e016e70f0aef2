#pragma once

#include "tools/compare.h"
#include "tools/slurm/array.h"

// Each checks a job as its own command would, cuts it into chores, and finds which are done.

namespace pellucid {

struct SharedRender {
    static constexpr int usual_parts = 8;

    std::filesystem::path output;
    std::optional<std::string> frames{};  // See `plan_sequence`.
    std::optional<int> parts{};           // Of each picture. By default, a frame is one part.
    bool keeps_sums = true;
    std::optional<double> checkpoint_seconds{};
};

/// A task for each part of each picture. The parts go in the folder OUTPUT.job.
ArrayPlan plan_render(const SceneRequest& request, const SharedRender& render,
                      const Audience& audience);

/// A task for each step.
ArrayPlan plan_sweep(const SceneRequest& request, const Comparison& asked, const std::string& sweep,
                     bool uses_cache);

}  // namespace pellucid
