#pragma once

#include "materials/media/medium.h"

namespace pellucid {

/// One channel of a medium as diffusion sees it: the isotropic medium that carries light as far.
struct ReducedMedium {
    double albedo = 0;     // sigma_s' / sigma_t'
    double free_path = 0;  // The transport mean free path 1 / sigma_t', in mm.

    static ReducedMedium of(const Medium& medium, int channel) {
        constexpr double clearest = 1e-12;  // 1/mm. It keeps a vacuum's lengths finite.
        const double sigma_s = medium.reduced_sigma_s()[channel];
        const double sigma_t = std::max(sigma_s + medium.sigma_a[channel], clearest);
        return {sigma_s / sigma_t, 1 / sigma_t};
    }
};

}  // namespace pellucid
