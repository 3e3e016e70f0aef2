#pragma once

#include "materials/slab/directions.h"
#include "materials/slab/matrix.h"

namespace pellucid {

/// Where one scattering sends light: on through the stack, or back.
struct PhaseMatrix {
    Matrix onward;
    Matrix back;

    /// Henyey and Greenstein's, averaged over azimuth.
    PhaseMatrix(const Directions& directions, double g);
};

}  // namespace pellucid
