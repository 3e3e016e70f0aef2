#pragma once

#include "integrators/render.h"
#include "tools/score.h"

namespace pellucid {

/// The square of a `Score`'s error, and how far the noise of two pictures could have moved it.
///
/// That is found by the jackknife: score again with each replicate of each picture left out in
/// turn. A replicate is a whole picture, so this holds however alike the noise of its pixels or
/// channels is, as under a screen-space blur.
class SquaredError {
public:
    /// A candidate with no replicates is taken to have no noise.
    SquaredError(const Rendering& candidate, const Rendering& reference, const Region& region);

    /// The error itself. It is NaN if the reference is black.
    [[nodiscard]] double root() const { return std::sqrt(std::max(value_, 0.0)); }
    /// The 95% confidence interval of the error. It is NaN with fewer than three samples.
    [[nodiscard]] std::array<double, 2> interval() const;
    /// Whether noise could explain the gap between two scores over one region of one reference, at
    /// the same confidence. The reference's noise moves both together, and so mostly cancels.
    [[nodiscard]] bool is_tied_with(const SquaredError& other) const;

private:
    double value_;  // It may be negative.
    std::vector<double> without_own_;
    std::vector<double> without_reference_;
};

}  // namespace pellucid
