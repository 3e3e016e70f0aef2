#pragma once

#include <span>
#include <vector>

namespace pellucid {

/// Picks among many bins in proportion to their weights, and keeps stratified numbers stratified.
class Distribution {
public:
    struct Pick {
        int bin = 0;
        float within = 0;  // Uniform in [0, 1).
    };

    Distribution() = default;
    /// Weights are not negative. If all are zero, the bins are equally likely.
    explicit Distribution(std::span<const double> weights);

    [[nodiscard]] Pick sample(float u) const;
    [[nodiscard]] float probability(int bin) const {
        return cumulative_[bin + 1] - cumulative_[bin];
    }
    [[nodiscard]] double total() const { return total_; }

private:
    std::vector<float> cumulative_;  // From 0 to 1; one more than there are bins.
    std::vector<int> first_bin_;  // For each of 2^k equal ranges of u, to spare most of a search.
    double total_ = 0;
};

}  // namespace pellucid
