#pragma once

#include "core/image/film.h"
#include "integrators/guides.h"

namespace pellucid {

/// How a picture's samples are shared among its pixels.
///
/// The least variance comes from sampling each pixel in proportion to its standard deviation. That
/// is judged from a pilot picture which is then thrown away, so no pixel's mean is biased. Samples
/// move only between pixels of one material, as those take about equally long.
class SampleShares {
public:
    /// Every pixel gets this many before any are shared.
    static constexpr int even_samples = 32;
    static constexpr int pilot_samples = 4;

    /// All alike.
    SampleShares(int width, int height) : shares_(width, height, 1) {}
    SampleShares(const Estimate& pilot, const Grid<Guide>& guides);

    /// How many each pixel has had when the mean is `spp`. None ever falls as that rises.
    [[nodiscard]] Grid<int> samples(int spp) const;

private:
    Grid<float> shares_;
};

}  // namespace pellucid
