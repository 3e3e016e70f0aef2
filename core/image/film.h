#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/image/image.h"

namespace pellucid {

/// A picture and its uncertainty.
struct Estimate {
    Image mean;
    Image variance;  // Of each pixel's mean. Unknown, and NaN, with one sample.
    /// Of the overall mean, if a filter has made neighbouring pixels' noise alike.
    std::optional<Rgb> overall_variance{};

    [[nodiscard]] Rgb overall_mean() const;
    [[nodiscard]] Rgb standard_error() const;  // Of the overall mean.
};

/// Sums of radiance, kept apart for a fixed number of independent replicates.
///
/// Low-discrepancy samples are correlated on purpose, so their spread says little about the error
/// of their mean. Sample s of a pixel is therefore point s / 16 of sequence s % 16, the sequences
/// are scrambled independently, and variance comes from the spread between their sums.
class Film {
public:
    static constexpr int replicates = 16;

    Film(int width, int height);

    /// Names the sums of one replicate of one pixel.
    [[nodiscard]] std::uint32_t slot(int x, int y, int replicate) const {
        return (y * width_ + x) * replicates + replicate;
    }

    /// Threads may add at once to different slots.
    void add(std::uint32_t slot, Rgb radiance) {
        Sum& total = sums_[slot];
        for (int channel = 0; channel < 3; ++channel) {
            total[channel] += radiance[channel];
        }
    }

    /// One replicate's mean, given how many samples each pixel has had.
    [[nodiscard]] Image frame(int replicate, const Grid<int>& samples) const;
    /// Adds light to that mean. It may have been filtered.
    void add_frame(int replicate, const Image& light, const Grid<int>& samples);

    [[nodiscard]] Estimate develop(const Grid<int>& samples) const;

private:
    using Sum = std::array<double, 3>;
    int width_;
    int height_;
    std::vector<Sum> sums_;
    bool is_filtered_ = false;
};

}  // namespace pellucid
