#pragma once

#include "tools/render.h"

namespace pellucid {

/// Loads a scene, a mesh or an image as a render would, and reports what it holds.
Report check(const SceneRequest& request, const Audience& audience);

}  // namespace pellucid
