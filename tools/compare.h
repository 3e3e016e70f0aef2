#pragma once

#include "tools/render.h"

namespace pellucid {

/// An empty `material` or list of `candidates` stands for what the scene declares.
struct Comparison {
    std::string material;                 // The one to replace.
    std::vector<std::string> candidates;  // See `make_candidates`.
    std::string reference_type{};         // If empty, the material as written.
    std::filesystem::path folder;
};

/// Renders the reference and each candidate, and writes their EXRs, report.json and sheet.png.
Report compare(const SceneRequest& request, const Comparison& asked, const Audience& audience);

}  // namespace pellucid
