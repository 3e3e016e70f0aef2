#pragma once

#include <functional>
#include <vector>

#include "core/texture.h"

namespace pellucid {

/// A colour from 0 to 1 that is worked out from other textures. It is constant if they all are.
Texture derived_texture(const std::vector<Texture>& sources, std::function<Rgb(const Site&)> at);

}  // namespace pellucid
