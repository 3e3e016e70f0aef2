#include "tools/score.h"

namespace pellucid {

Rgb mean_over(const Image& image, const Region& region) {
    RgbMean mean;
    for (const std::size_t pixel : region) {
        mean.add(image.pixels[pixel]);
    }
    return mean.value();
}

Score score(const Estimate& candidate, const Estimate& reference, const Region& region) {
    double squared = 0;
    for (const std::size_t pixel : region) {
        const Rgb difference = candidate.mean.pixels[pixel] - reference.mean.pixels[pixel];
        squared += mean(difference * difference) / static_cast<double>(region.size());
    }
    const Rgb level = mean_over(reference.mean, region);
    const double variance = mean(mean_over(candidate.variance, region));
    const double excess = squared - variance - mean(mean_over(reference.variance, region));
    return {std::sqrt(std::max(excess, 0.0)) / mean(level), std::sqrt(variance) / mean(level),
            ratio_or_zero(mean_over(candidate.mean, region) - level, level)};
}

Grid<float> signed_error(const Estimate& candidate, const Estimate& reference,
                         const Region& region) {
    const float level = mean(mean_over(reference.mean, region));
    Grid<float> map(reference.mean.width, reference.mean.height, std::nanf(""));
    for (const std::size_t pixel : region) {
        map.pixels[pixel] =
            mean(candidate.mean.pixels[pixel] - reference.mean.pixels[pixel]) / level;
    }
    return map;
}

}  // namespace pellucid
