#pragma once

#include "tools/compare.h"

namespace pellucid {

/// Compares at each of some values, each in a folder of its own, and writes sweep.csv, sweep.svg,
/// index.html and report.json. `sweep` is "WHAT=a,b,c", where WHAT is a JSON pointer into the
/// scene, "light" or "light:INDEX" (see `place_light`), or "distance" (see `place_camera`).
Report compare_sweep(const SceneRequest& request, const Comparison& asked, const std::string& sweep,
                     const Audience& audience);

}  // namespace pellucid
