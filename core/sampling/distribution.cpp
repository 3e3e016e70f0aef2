#include "core/sampling/distribution.h"

#include <bit>
#include <numeric>

#include "core/math/scalar.h"

namespace pellucid {

Distribution::Distribution(std::span<const double> weights)
    : cumulative_{0.0F}, total_(std::accumulate(weights.begin(), weights.end(), 0.0)) {
    // A sample is a multiple of 2^-24. With the same steps here, `probability` is exact.
    constexpr double steps = 0x1P24;
    double running = 0;
    for (const double weight : weights) {
        running += total_ > 0 ? weight / total_ : 1.0 / static_cast<double>(weights.size());
        cumulative_.push_back(static_cast<float>(std::round(running * steps) / steps));
    }

    // A search of no steps has no branch to mispredict. Long lists save memory instead.
    const std::size_t ranges =
        std::bit_ceil(weights.size() > 128 ? weights.size() / 8 : 8 * weights.size());
    int bin = 0;
    for (std::size_t range = 0; range <= ranges; ++range) {
        const float u = static_cast<float>(range) / static_cast<float>(ranges);
        while (bin + 1 < std::ssize(weights) && cumulative_[bin + 1] <= u) {
            ++bin;
        }
        first_bin_.push_back(bin);
    }
}

Distribution::Pick Distribution::sample(float u) const {
    const auto range = static_cast<int>(u * static_cast<float>(std::ssize(first_bin_) - 1));
    int bin = first_bin_[range];
    for (int span = first_bin_[range + 1] - bin + 1; span > 1; span -= span / 2) {
        bin += cumulative_[bin + span / 2] <= u ? span / 2 : 0;
    }
    return {bin, std::min((u - cumulative_[bin]) / probability(bin), largest_below_one)};
}

}  // namespace pellucid
