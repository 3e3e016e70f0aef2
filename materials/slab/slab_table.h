#pragma once

#include "materials/slab/slab.h"

namespace pellucid {

/// Slabs of one g by absorption and thickness, for where doubling each afresh would be too slow.
class SlabTable {
public:
    SlabTable(const Directions& directions, float g);

    /// Coefficients are in 1/mm. The thickness is in mm, and may be infinite.
    [[nodiscard]] Slab at(float sigma_s, float sigma_a, float thickness) const;

private:
    float g_;
    std::vector<Slab> slabs_;
};

}  // namespace pellucid
