#pragma once

#include "tools/compare/reference.h"

namespace pellucid {

/// An empty `material` stands for what the scene declares, as does a lack of anything to score.
struct Comparison {
    std::string material;                 // The one to replace.
    std::vector<std::string> candidates;  // See `make_candidates`.
    std::vector<std::string> frames{};    // Images to score too, each as "NAME=FILE".
    std::string reference_type{};         // If empty, the material as written.
    ReferenceOptions reference{};
    std::optional<double> max_error{};
    std::filesystem::path folder;
};

/// Renders the reference and each candidate, and writes their EXRs, index.html, report.json and
/// sheet.png. `source` is what `request` reads, or a variant of that.
Report compare(const SceneRequest& request, const Node& source, const Comparison& asked,
               const Audience& audience);

/// Fails unless this is a folder that can be written to, or could be made. Touches nothing.
void require_output_folder(const std::filesystem::path& folder);

}  // namespace pellucid
