#pragma once

#include "materials/media/medium.h"
#include "materials/slab/cover.h"

namespace pellucid {

/// How much light a flat stack of layers gives back from behind a boundary, by adding and doubling.
class StackSolver {
public:
    struct Resolution {
        int directions;
        int samples;  // Of a rough boundary, for each direction.
    };
    static constexpr Resolution coarse{12, 1 << 9};  // To 1% or so.
    static constexpr Resolution fine{24, 1 << 14};   // To 0.1% or so.

    explicit StackSolver(const Boundary& boundary, Resolution resolution = fine);

    /// As seen along the normal in a white furnace, mirror term excluded.
    [[nodiscard]] Rgb color(const Layers& layers) const;
    /// The same, per unit of power that has entered.
    [[nodiscard]] Rgb albedo(const Layers& layers) const;
    /// The share of light along the normal that gets in: the colour of a lossless medium.
    [[nodiscard]] float entered() const;

    // The parts, for those who tabulate many stacks that have much in common.
    [[nodiscard]] const Directions& directions() const { return directions_; }
    [[nodiscard]] const Cover& boundary() const { return boundary_; }

private:
    Directions directions_;
    Cover boundary_;
};

}  // namespace pellucid
