#pragma once

#include "scenes/scene.h"
#include "tools/score.h"

namespace pellucid {

/// The pixels that are filled by the named materials, seen directly or by refraction through clear
/// bodies. They depend on no seed.
Region pixels_filled(const Scene& scene, std::span<const std::string> materials);

/// Where the ray through the centre of each of a region's pixels comes to those materials.
Grid<std::optional<Hit>> central_hits(const Scene& scene, std::span<const std::string> materials,
                                      const Region& region);

}  // namespace pellucid
