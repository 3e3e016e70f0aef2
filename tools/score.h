#pragma once

#include "core/image/film.h"

namespace pellucid {

/// How a candidate differs from a reference over some pixels, relative to the reference's mean
/// there. Linear R, G and B are pooled.
struct Score {
    double error = 0;  // The RMS difference, less what the noise of both explains.
    double noise = 0;  // The candidate's RMS standard error.
    Rgb bias;          // The mean difference, relative to the reference in each channel.
};

/// Indices into an image's pixels.
using Region = std::vector<std::size_t>;

/// The two estimates must be independent, unless only the noise is wanted.
Score score(const Estimate& candidate, const Estimate& reference, const Region& region);

/// The mean difference of the channels, on the same scale, averaged over the region's pixels in a
/// square of odd `side` about each. It is NaN outside the region.
Grid<float> signed_error(const Estimate& candidate, const Estimate& reference, const Region& region,
                         int side);

Rgb mean_over(const Image& image, const Region& region);
double mean_over(const Grid<float>& map, const Region& region);

}  // namespace pellucid
