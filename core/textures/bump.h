#pragma once

#include "core/texture.h"

namespace pellucid {

/// The unit normal that a surface would have if it were raised along `normal` by `height` times
/// `mm_per_height`. `chart` is that of the face which holds the site.
Vec3 bumped_normal(Vec3 normal, const Texture& height, const Site& site, const Chart& chart,
                   float mm_per_height = 1, const Footprint& blur = {});

}  // namespace pellucid
