#pragma once

#include <vector>

#include "materials/media/medium.h"
#include "materials/optics/boundary.h"

namespace pellucid {

/// One entry of a list of media. It may have layers of its own, which end where it does.
struct LayerSource {
    std::shared_ptr<const Filling> filling;
    Texture thickness{infinity};    // mm
    std::vector<Texture> textures;  // All that it is made from.
};

/// Strata from the top down, with at most `Layers::capacity` layers between them.
std::shared_ptr<const Filling> layered_filling(std::vector<LayerSource> strata,
                                               const Boundary& boundary);

}  // namespace pellucid
