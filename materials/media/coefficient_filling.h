#pragma once

#include "materials/media/medium.h"
#include "materials/optics/boundary.h"

namespace pellucid {

/// A `Medium` that may vary over the surface.
struct Coefficients {
    DataTexture sigma_s{};
    DataTexture sigma_a{};
    DataTexture g{};

    [[nodiscard]] std::vector<Texture> textures() const { return {sigma_s, sigma_a, g}; }
};

std::shared_ptr<const Filling> coefficient_filling(const Coefficients& given,
                                                   const Boundary& boundary);

}  // namespace pellucid
