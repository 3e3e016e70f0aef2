#pragma once

#include "materials/optics/boundary.h"
#include "materials/slab/slab.h"

namespace pellucid {

/// All that lies above some depth: the boundary, and any layers. It is lit along the normal.
struct Cover {
    double color = 0;   // The share of the light that it gives back itself, mirror term excluded.
    Matrix entry;       // One row: the light that gets through it.
    Matrix reflection;  // Of light that meets it from below.
    Matrix escape;      // One column: the chance that such light gets out.

    /// With one more layer beneath.
    [[nodiscard]] Cover over(const Slab& slab) const;
    /// The colour seen when all that lies beneath has this reflection.
    [[nodiscard]] double color_over(const Matrix& floor) const;
};

/// A bare boundary. A rough one is tabulated from this many `Interaction`s for each direction.
Cover make_cover(const Directions& directions, const Boundary& boundary, int samples);

}  // namespace pellucid
