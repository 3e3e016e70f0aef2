#pragma once

#include "tools/render.h"
#include "tools/score.h"

// What `compare` and `fit` both measure a model against.

namespace pellucid {

/// The name that was `asked` for, or else the one that the scene declares. The scene has it.
std::string material_to_replace(const Node& source, const std::string& asked);

/// Loads the scene, with that material changed to another model if `type` names one.
Scene load_truth(const SceneRequest& request, const Node& source, const std::string& material,
                 const std::string& type, const Audience& audience);

/// The material, and those that the scene scores along with it.
std::vector<std::string> scored_materials(const Scene& truth, const std::string& material);

/// The pixels that they fill, of which there are some.
Region scored_pixels(const Scene& truth, const std::string& material);

}  // namespace pellucid
