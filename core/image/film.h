#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "core/image/image.h"

namespace pellucid {

/// A picture and its uncertainty.
struct Estimate {
    Image mean;
    Image variance;  // Of each pixel's mean. Unknown, and NaN, with one replicate.
    /// Of the overall mean, if a filter has made neighbouring pixels' noise alike.
    std::optional<Rgb> overall_variance{};

    [[nodiscard]] bool knows_variance() const;  // In every pixel.
    [[nodiscard]] Rgb overall_mean() const;
    [[nodiscard]] Rgb standard_error() const;  // Of the overall mean.
};

/// Every `count`th sample of each pixel, from sample `index` on. Which those are does not depend on
/// how many are taken in all, so a part can be continued as a whole picture can.
struct SamplePart {
    static constexpr int most_parts = 1'000'000;

    int index = 0;
    int count = 1;

    /// How many of a pixel's first `samples` are its own.
    [[nodiscard]] int share_of(int samples) const {
        return samples > index ? (samples - index - 1) / count + 1 : 0;
    }
    /// How many replicates its samples go to, in turn.
    [[nodiscard]] int cycle() const;
    bool operator==(const SamplePart&) const = default;
};

/// Sums of radiance, kept apart for a fixed number of independent replicates.
///
/// Low-discrepancy samples are correlated on purpose, so their spread says little about the error
/// of their mean. Sample s of a pixel is therefore point s / 16 of sequence s % 16, the sequences
/// are scrambled independently, and variance comes from the spread between their sums.
class Film {
public:
    static constexpr int replicates = 16;

    using Sum = std::array<double, 3>;
    using Counts = std::array<int, replicates>;

    /// How many of a pixel's first `samples` a part puts in each replicate.
    static Counts counts(int samples, SamplePart part = {});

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

    /// By slot.
    [[nodiscard]] std::span<const Sum> sums() const { return sums_; }
    [[nodiscard]] std::span<Sum> sums() { return sums_; }

    /// One replicate's mean, given how many samples each pixel has had.
    [[nodiscard]] Image frame(int replicate, const Grid<int>& samples) const;
    /// Adds light to that mean.
    void add_frame(int replicate, const Image& light, const Grid<int>& samples);

    /// The picture, if the film holds a part of each pixel's first `samples`. A pixel with none is
    /// black. `filtered` is more light, which a filter has spread among neighbouring pixels.
    [[nodiscard]] Estimate develop(const Grid<int>& samples, SamplePart part = {},
                                   const Film* filtered = nullptr) const;

private:
    int width_;
    int height_;
    std::vector<Sum> sums_;
};

}  // namespace pellucid
