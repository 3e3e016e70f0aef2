#pragma once

#include "scenes/scene.h"
#include "tools/score.h"

namespace pellucid {

/// The pixels that are filled by the named materials, seen directly or by refraction through clear
/// bodies. They depend on no seed.
Region pixels_filled(const Scene& scene, std::span<const std::string> materials);

}  // namespace pellucid
