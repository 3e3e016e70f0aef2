#pragma once

#include "core/parameters/node.h"

namespace pellucid {

/// Of the scene format. It rises when a scene can mean something that older releases would miss.
constexpr int scene_version = 1;

/// Fails if a scene is of a later version. This comes before all other checks, which such a scene
/// may fail for no fault of its own.
void require_known_version(const Node& scene);

}  // namespace pellucid
