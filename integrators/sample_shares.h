#pragma once

#include "core/image/film.h"
#include "integrators/guides.h"

namespace pellucid {

/// How a picture's samples are shared among its pixels.
///
/// The least variance for the time comes from sampling each pixel in proportion to its standard
/// deviation, over the root of what a sample there takes. Those are judged from a pilot picture
/// which is then thrown away, so no pixel's mean is biased. The picture takes about as long as it
/// would with even shares.
class SampleShares {
public:
    /// Every pixel gets this many before any are shared.
    static constexpr int even_samples = 32;
    static constexpr int pilot_samples = 4;

    /// All alike.
    SampleShares(int width, int height) : shares_(width, height, 1) {}
    /// `effort` is in proportion to the time that each pixel of the pilot took.
    SampleShares(const Estimate& pilot, const Grid<float>& effort, const Grid<Guide>& guides);

    /// How many each pixel has had when even shares would give `spp`. None ever falls as that
    /// rises.
    [[nodiscard]] Grid<int> samples(int spp) const;

private:
    Grid<float> shares_;
};

}  // namespace pellucid
