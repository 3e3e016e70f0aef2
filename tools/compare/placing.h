#pragma once

#include <optional>

#include "core/parameters/node.h"

// Changes to a scene's JSON that no one pointer can make.

namespace pellucid {

/// Turns a light about the point that the camera looks at, until it is so many degrees from the
/// camera: 0 is in front and 180 behind. It stays in the plane that it shares with the camera's
/// axis. By default it is the first light that is not an environment.
void place_light(const Node& scene, std::optional<std::size_t> index, double degrees);

/// Moves the camera along its axis, to this many scene units from the point that it looks at.
void place_camera(const Node& scene, double distance);

}  // namespace pellucid
