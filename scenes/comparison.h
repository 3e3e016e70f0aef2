#pragma once

#include "core/parameters/table.h"

// A scene's "compare": what `pellucid compare` does when it is given no options.

namespace pellucid {

/// Names candidates in the order written. What each one changes stays in the scene's JSON.
struct CandidateNames {
    std::vector<std::string> names;
};

PELLUCID_DECLARE_FORMAT(CandidateNames, "candidates by name");

struct DeclaredComparison {
    std::string material;
    CandidateNames candidates;
    std::vector<std::string> with;
    std::vector<std::string> over;

    static Description<DeclaredComparison> describe();
};

/// The keys of one candidate.
const TypeInfo& candidate_keys();

/// Empty if the scene declares none. Fails if it names a material that the scene lacks.
DeclaredComparison declared_comparison(const Node& scene);

/// Reads all that the scene's candidates change, so that a fault in one is found by any command.
void check_candidates(const Node& scene);

/// A copy of a scene's JSON with a candidate's changes made, and with no "compare".
Node with_candidate(const Node& scene, const std::string& name);

/// The material, in that copy, that a candidate stands for: the compared one if it replaces it, or
/// else the first that it puts on a shape or brings.
std::string material_of_candidate(const Node& scene, const std::string& name);

}  // namespace pellucid
