#pragma once

#include "tools/render.h"

namespace pellucid {

struct FitRequest {
    std::string material;  // The one to stand in for. If empty, the one that the scene compares.
    /// A subsurface model, or another of the scene's materials to start from.
    std::string model;
    std::vector<std::string> keys{};  // "KEY=VALUE", set in the model before the fit.
    std::vector<std::string> only{};  // If any, the parameters to tune.
    std::string reference_type{};     // If empty, the material as written.

    std::vector<std::filesystem::path> more_scenes{};  // To fit to as well.
    std::vector<std::string>
        more_views{};  // Each is an override that makes one of the first scene.
    std::optional<std::filesystem::path> test_scene{};  // By default, the lights are turned.
    bool is_alone = false;  // Whether a lone scene is fitted to without turning its lights.

    std::optional<int> most_pictures{};  // For each scene.
    double paths = 3e5;                  // In each of those.
    bool uses_cache = true;
    std::filesystem::path output{};
};

/// Tunes a model against the reference, writes it as a material, and scores it before and after,
/// also under lights that it was not fitted to.
Report fit(const SceneRequest& request, const FitRequest& fitting, const Audience& audience);

}  // namespace pellucid
