#pragma once

#include "scenes/scene.h"

namespace pellucid {

/// The scene with another model in place of one material, or with changes that it declares.
struct Candidate {
    std::string name;
    std::string type;
    Scene scene;
};

struct Candidates {
    struct Skipped {
        std::string name;
        std::string reason;
    };

    std::vector<Candidate> made;
    std::vector<Skipped> skipped;  // Those of "all" that do not fit the scene.
};

/// A material's JSON with another type, and only the keys that all subsurface models share. Skin
/// leaves its layers behind as a `medium`.
std::string retyped(const Node& material, const std::string& type, std::string_view option);

/// Each name is a candidate that the scene declares, a subsurface model, "all" for every model but
/// the reference's, or another of the scene's materials. Each candidate has random numbers of its
/// own.
Candidates make_candidates(const Scene& reference, const Node& as_written,
                           const std::string& material, const std::vector<std::string>& names);

}  // namespace pellucid
