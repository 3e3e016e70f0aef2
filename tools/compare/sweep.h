#pragma once

#include "tools/compare.h"

namespace pellucid {

/// For a sweep that is done in pieces.
struct SweepJob {
    bool resumes = false;       // Steps that are done, for this very scene, are kept.
    std::optional<int> step{};  // Does only this one, counting from 1, and no summary.
};

/// Compares at each of some values, each in a folder of its own, and writes sweep.csv, sweep.svg,
/// index.html and report.json. `sweep` is "WHAT=a,b,c", where WHAT is a JSON pointer into the
/// scene, "light" or "light:INDEX" (see `place_light`), or "distance" (see `place_camera`).
Report compare_sweep(const SceneRequest& request, const Comparison& asked, const std::string& sweep,
                     const Audience& audience, const SweepJob& job = {});

struct SweepProgress {
    std::vector<bool> steps;  // Whether each is done, as `SweepJob::resumes` would find.
    bool has_summary = false;
};

/// Checks such a sweep, and finds how far it has come. Writes nothing.
SweepProgress sweep_progress(const SceneRequest& request, const Comparison& asked,
                             const std::string& sweep);

}  // namespace pellucid
