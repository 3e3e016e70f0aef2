#pragma once

#include "materials/slab/phase_matrix.h"

namespace pellucid {

/// A flat, homogeneous layer with no faces, in one channel. It is the same from either side.
struct Slab {
    Matrix reflection;
    Matrix transmission;

    /// Two of it, one on the other.
    [[nodiscard]] Slab doubled() const;
};

/// By doubling a thin one (van de Hulst 1963). `absorbed` is sigma_a / sigma_t. The optical
/// thickness may be infinite.
Slab make_slab(const Directions& directions, const PhaseMatrix& phase, double absorbed,
               double optical_thickness);

}  // namespace pellucid
