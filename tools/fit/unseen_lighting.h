#pragma once

#include "core/parameters/node.h"

namespace pellucid {

/// A copy of a scene with its lights turned about the point that the camera looks at, around the
/// camera's `up`. An environment map turns about Y. If no light would change, a sun is added.
Node with_lights_turned(const Node& scene, double degrees);

}  // namespace pellucid
