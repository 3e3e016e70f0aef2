#include "tools/compare/confidence.h"

#include <tbb/parallel_for.h>

#include <numeric>

namespace pellucid {
namespace {

constexpr int most_replicates = Film::replicates;

/// An estimate of one channel of one pixel.
struct Measurement {
    double mean = 0;
    double variance = 0;  // Of that mean.
};

/// One channel of one pixel, in every replicate.
class Replicated {
public:
    Replicated(const Rendering& rendering, std::size_t pixel, int channel)
        : count_(static_cast<int>(rendering.replicates.size())),
          mean_(count_ == 0 ? rendering.picture.mean.pixels[pixel][channel] : 0) {
        for (int i = 0; i < count_; ++i) {
            deviations_[i] = rendering.replicates[i].pixels[pixel][channel];
            mean_ += deviations_[i];
        }
        mean_ /= std::max(count_, 1);
        for (int i = 0; i < count_; ++i) {
            deviations_[i] -= mean_;
            squares_ += square(deviations_[i]);
        }
    }

    [[nodiscard]] Measurement whole() const {
        return {mean_, count_ == 0 ? 0 : squares_ / (count_ * (count_ - 1))};
    }
    [[nodiscard]] Measurement without(int replicate) const {
        const double shift = deviations_[replicate] / (count_ - 1);
        return {mean_ - shift, (squares_ - shift * deviations_[replicate] * count_) /
                                   ((count_ - 1) * (count_ - 2))};
    }

private:
    int count_;
    double mean_;
    double squares_ = 0;
    std::array<double, most_replicates> deviations_{};
};

/// What a squared error is made from.
struct Sums {
    double excess = 0;
    double level = 0;

    void add(Measurement candidate, Measurement reference) {
        excess += square(candidate.mean - reference.mean) - candidate.variance - reference.variance;
        level += reference.mean;
    }
    [[nodiscard]] double squared_error(std::size_t pixels) const {
        return level > 0 ? 3.0 * static_cast<double>(pixels) * excess / square(level)
                         : std::nan("");
    }
};

/// With nothing left out, then each of the candidate's replicates, then each of the reference's.
using AllSums = std::array<Sums, 1 + 2 * most_replicates>;

AllSums sum_over(const Rendering& candidate, const Rendering& reference,
                 std::span<const std::size_t> pixels) {
    const auto as_developed = [](const Estimate& picture, std::size_t pixel, int channel) {
        return Measurement{picture.mean.pixels[pixel][channel],
                           picture.variance.pixels[pixel][channel]};
    };
    AllSums sums{};
    for (const std::size_t pixel : pixels) {
        for (int channel = 0; channel < 3; ++channel) {
            sums[0].add(as_developed(candidate.picture, pixel, channel),
                        as_developed(reference.picture, pixel, channel));
            const Replicated own(candidate, pixel, channel);
            const Replicated truth(reference, pixel, channel);
            for (int i = 0; i < std::ssize(candidate.replicates); ++i) {
                sums[1 + i].add(own.without(i), truth.whole());
            }
            for (int i = 0; i < std::ssize(reference.replicates); ++i) {
                sums[1 + most_replicates + i].add(own.whole(), truth.without(i));
            }
        }
    }
    return sums;
}

/// Half the width of a 95% interval, squared, from a statistic's values with each replicate left
/// out. Such squares add where pictures are independent (Banerjee's rule).
double squared_margin(const std::vector<double>& values) {
    constexpr std::array<double, most_replicates> student_t{
        0,     12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365,
        2.306, 2.262,  2.228, 2.201, 2.179, 2.160, 2.145, 2.131};
    if (values.empty()) {
        return 0;
    }
    const auto count = static_cast<double>(values.size());
    const double mean = std::reduce(values.begin(), values.end()) / count;
    double squares = 0;
    for (const double value : values) {
        squares += square(value - mean);
    }
    return square(student_t[values.size() - 1]) * squares * (count - 1) / count;
}

}  // namespace

SquaredError::SquaredError(const Rendering& candidate, const Rendering& reference,
                           const Region& region) {
    constexpr std::size_t chunk = 4096;
    std::vector<AllSums> chunks((region.size() + chunk - 1) / chunk);
    tbb::parallel_for(std::size_t{0}, chunks.size(), [&](std::size_t i) {
        const std::span rest = std::span(region).subspan(i * chunk);
        chunks[i] = sum_over(candidate, reference, rest.first(std::min(chunk, rest.size())));
    });
    const auto total = [&](std::size_t index) {
        Sums sums;
        for (const AllSums& part : chunks) {
            sums.excess += part[index].excess;
            sums.level += part[index].level;
        }
        return sums.squared_error(region.size());
    };
    value_ = total(0);
    for (std::size_t i = 0; i < candidate.replicates.size(); ++i) {
        without_own_.push_back(total(1 + i));
    }
    for (std::size_t i = 0; i < reference.replicates.size(); ++i) {
        without_reference_.push_back(total(1 + most_replicates + i));
    }
}

std::array<double, 2> SquaredError::interval() const {
    const double margin =
        std::sqrt(squared_margin(without_own_) + squared_margin(without_reference_));
    return {std::sqrt(std::max(value_ - margin, 0.0)), std::sqrt(std::max(value_ + margin, 0.0))};
}

bool SquaredError::is_tied_with(const SquaredError& other) const {
    std::vector<double> gaps(without_reference_.size());
    std::ranges::transform(without_reference_, other.without_reference_, gaps.begin(),
                           std::minus{});
    const double margin = std::sqrt(squared_margin(without_own_) +
                                    squared_margin(other.without_own_) + squared_margin(gaps));
    return root() == other.root() || !(std::abs(value_ - other.value_) > margin);
}

}  // namespace pellucid
