#pragma once

#include <vector>

#include "materials/media/medium.h"
#include "materials/optics/boundary.h"

namespace pellucid {

/// `Filling::color`, worked out at each site from the layers there. There is none if the `sources`
/// of the filling are all constant.
std::optional<Texture> solved_color(std::shared_ptr<const Filling> filling,
                                    const std::vector<Texture>& sources, const Boundary& boundary);

}  // namespace pellucid
