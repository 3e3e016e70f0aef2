#include "integrators/sample_shares.h"

#include <map>
#include <numeric>

namespace pellucid {
namespace {

/// A pilot misses rare light, so no pixel is starved or flooded on its word.
constexpr double least_share = 0.15;
constexpr double greatest_share = 8;
/// Uneven counts spoil stratification a little, so they must promise to cut the variance by this.
constexpr double least_gain = 1.15;

/// The mean over the pixels within three of each that see the same material.
Grid<float> pooled(const Grid<float>& variance, const Grid<Guide>& guides, int step_x, int step_y) {
    constexpr int reach = 3;
    Grid<float> result(variance.width, variance.height);
    for (int y = 0; y < variance.height; ++y) {
        for (int x = 0; x < variance.width; ++x) {
            float total = 0;
            float count = 0;
            for (int i = -reach; i <= reach; ++i) {
                const int column = std::clamp(x + i * step_x, 0, variance.width - 1);
                const int row = std::clamp(y + i * step_y, 0, variance.height - 1);
                if (guides.at(column, row).material == guides.at(x, y).material) {
                    total += variance.at(column, row);
                    ++count;
                }
            }
            result.at(x, y) = total / count;
        }
    }
    return result;
}

/// The variance that any of some pixels may have, though the pilot did not show it. Where a few of
/// them hold nearly all, those are mostly rare light that the others have yet to meet.
double unseen_variance(const Grid<float>& variance, const std::vector<std::size_t>& pixels) {
    std::vector<double> values(pixels.size());
    std::ranges::transform(pixels, values.begin(),
                           [&](std::size_t pixel) { return variance.pixels[pixel]; });
    const auto top = values.end() - std::ssize(values) / 100;
    std::ranges::nth_element(values, top);
    const double total = std::accumulate(values.begin(), values.end(), 0.0);
    const double concentration = total > 0 ? std::accumulate(top, values.end(), 0.0) / total : 0;
    return square(square(concentration)) * total / static_cast<double>(values.size());
}

/// Scales some pixels' values to a mean of 1.
void normalise(Grid<float>& values, const std::vector<std::size_t>& pixels) {
    double total = 0;
    for (const std::size_t pixel : pixels) {
        total += values.pixels[pixel];
    }
    const double level = total / static_cast<double>(pixels.size());
    for (const std::size_t pixel : pixels) {
        values.pixels[pixel] = level > 0 && level < infinity ? values.pixels[pixel] / level : 1;
    }
}

}  // namespace

SampleShares::SampleShares(const Estimate& pilot, const Grid<Guide>& guides)
    : shares_(guides.width, guides.height) {
    std::ranges::transform(pilot.variance.pixels, shares_.pixels.begin(),
                           [](Rgb channels) { return mean(channels); });
    const Grid<float> variance = shares_;
    shares_ = pooled(pooled(variance, guides, 1, 0), guides, 0, 1);

    std::map<int, std::vector<std::size_t>> by_material;
    for (std::size_t pixel = 0; pixel < shares_.pixels.size(); ++pixel) {
        by_material[guides.pixels[pixel].material].push_back(pixel);
    }
    for (const auto& [material, pixels] : by_material) {
        const double unseen = unseen_variance(variance, pixels);
        for (const std::size_t pixel : pixels) {
            shares_.pixels[pixel] = std::sqrt(shares_.pixels[pixel] + unseen);
        }
        normalise(shares_, pixels);
        double gain = 0;
        for (const std::size_t pixel : pixels) {
            gain += square(shares_.pixels[pixel]) / static_cast<double>(pixels.size());
        }
        const bool stays_even = material == Guide::mixed || gain < least_gain;
        for (const std::size_t pixel : pixels) {
            shares_.pixels[pixel] =
                stays_even ? 1
                           : std::clamp<double>(shares_.pixels[pixel], least_share, greatest_share);
        }
        normalise(shares_, pixels);
    }
}

Grid<int> SampleShares::samples(int spp) const {
    constexpr double most = std::numeric_limits<int>::max() - 2 * even_samples;
    const int even = std::min(spp, even_samples);
    Grid<int> counts(shares_.width, shares_.height);
    std::ranges::transform(shares_.pixels, counts.pixels.begin(), [&](double share) {
        return even + static_cast<int>(std::min(std::round(share * (spp - even)), most));
    });
    return counts;
}

}  // namespace pellucid
