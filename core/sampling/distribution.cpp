#include "core/sampling/distribution.h"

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
}

Distribution::Pick Distribution::sample(float u) const {
    // A binary search with no branch to mispredict.
    int bin = 0;
    for (int span = static_cast<int>(cumulative_.size()) - 1; span > 1; span -= span / 2) {
        bin += cumulative_[bin + span / 2] <= u ? span / 2 : 0;
    }
    return {bin, std::min((u - cumulative_[bin]) / probability(bin), largest_below_one)};
}

}  // namespace pellucid
