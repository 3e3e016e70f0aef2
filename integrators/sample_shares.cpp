#include "integrators/sample_shares.h"

#include <map>
#include <numeric>

namespace pellucid {
namespace {

/// A pilot misses rare light, so no pixel is starved or flooded on its word.
constexpr double least_share = 0.15;
constexpr double greatest_share = 8;
/// A material may be the user's subject though it is quiet, so on the whole it gives up little.
constexpr double least_level = 0.6;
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

/// The pixels that one material fills, or those on edges.
struct Region {
    std::vector<std::size_t> pixels;
    double effort = 0;    // Of a sample in each of them, in all.
    double variance = 0;  // Of such samples, in all, once they are shared within the region.
    double level = 1;     // Its mean share.
};

/// Turns a region's pooled variances into shares with a mean of 1.
void share_within(Region& region, Grid<float>& shares, double unseen, bool stays_even) {
    const auto count = static_cast<double>(region.pixels.size());
    for (const std::size_t pixel : region.pixels) {
        region.variance += shares.pixels[pixel];
        shares.pixels[pixel] = std::sqrt(shares.pixels[pixel] + unseen);
    }
    normalise(shares, region.pixels);
    double gain = 0;
    for (const std::size_t pixel : region.pixels) {
        gain += square(shares.pixels[pixel]) / count;
    }
    stays_even = stays_even || gain < least_gain;
    region.variance /= stays_even ? 1 : gain;
    for (const std::size_t pixel : region.pixels) {
        shares.pixels[pixel] =
            stays_even ? 1 : std::clamp<double>(shares.pixels[pixel], least_share, greatest_share);
    }
    normalise(shares, region.pixels);
}

/// Sets the regions' levels, so that their effort in all stays the same.
void share_between(std::map<int, Region>& regions) {
    const auto total = [&](auto term) {
        double sum = 0;
        for (const auto& [material, region] : regions) {
            sum += term(region);
        }
        return sum;
    };
    const auto spent = [](const Region& region) { return region.effort * region.level; };
    const auto left = [](const Region& region) { return region.variance / region.level; };
    const double budget = total(spent);
    const double even_variance = total(left);
    double scale = std::sqrt(budget / even_variance);
    for (int round = 0; round < 16 && std::isfinite(scale); ++round) {
        for (auto& [material, region] : regions) {
            region.level = std::clamp(scale * std::sqrt(region.variance / region.effort),
                                      least_level, greatest_share);
        }
        scale *= budget / total(spent);
    }
    if (!(total(left) * total(spent) * least_gain < even_variance * budget)) {
        for (auto& [material, region] : regions) {
            region.level = 1;
        }
    }
}

}  // namespace

SampleShares::SampleShares(const Estimate& pilot, const Grid<float>& effort,
                           const Grid<Guide>& guides)
    : SampleShares(guides.width, guides.height) {
    Grid<float> variance = shares_;
    std::ranges::transform(pilot.variance.pixels, variance.pixels.begin(),
                           [](Rgb channels) { return mean(channels); });
    const Grid<float> smoothed = pooled(pooled(variance, guides, 1, 0), guides, 0, 1);

    std::map<int, Region> regions;  // By material. The background is in none.
    for (std::size_t pixel = 0; pixel < shares_.pixels.size(); ++pixel) {
        if (effort.pixels[pixel] > 0) {
            Region& region = regions[guides.pixels[pixel].material];
            region.pixels.push_back(pixel);
            region.effort += effort.pixels[pixel];
            shares_.pixels[pixel] = smoothed.pixels[pixel];
        }
    }
    for (auto& [material, region] : regions) {
        share_within(region, shares_, unseen_variance(variance, region.pixels),
                     material == Guide::mixed);
    }
    share_between(regions);
    for (const auto& [material, region] : regions) {
        for (const std::size_t pixel : region.pixels) {
            shares_.pixels[pixel] *= static_cast<float>(region.level);
        }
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
