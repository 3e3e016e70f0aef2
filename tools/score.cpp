#include "tools/score.h"

namespace pellucid {

Rgb mean_over(const Image& image, const Region& region) {
    RgbMean mean;
    for (const std::size_t pixel : region) {
        mean.add(image.pixels[pixel]);
    }
    return mean.value();
}

double mean_over(const Grid<float>& map, const Region& region) {
    double total = 0;
    for (const std::size_t pixel : region) {
        total += map.pixels[pixel];
    }
    return total / static_cast<double>(region.size());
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

Grid<float> signed_error(const Estimate& candidate, const Estimate& reference, const Region& region,
                         int side) {
    const float level = mean(mean_over(reference.mean, region));
    Grid<float> map(reference.mean.width, reference.mean.height, std::nanf(""));
    for (const std::size_t pixel : region) {
        map.pixels[pixel] =
            mean(candidate.mean.pixels[pixel] - reference.mean.pixels[pixel]) / level;
    }
    Grid<float> averaged = map;
    for (const std::size_t pixel : region) {
        const int x = static_cast<int>(pixel % map.width);
        const int y = static_cast<int>(pixel / map.width);
        float total = 0;
        float count = 0;
        for (int row = std::max(y - side / 2, 0); row <= std::min(y + side / 2, map.height - 1);
             ++row) {
            for (int column = std::max(x - side / 2, 0);
                 column <= std::min(x + side / 2, map.width - 1); ++column) {
                if (const float value = map.at(column, row); !std::isnan(value)) {
                    total += value;
                    ++count;
                }
            }
        }
        averaged.pixels[pixel] = total / count;
    }
    return averaged;
}

}  // namespace pellucid
