#include "core/image/film.h"

#include <tbb/parallel_for.h>

#include <numeric>

namespace pellucid {
namespace {

/// How many of a pixel's samples belong to a replicate.
int count_in(int replicate, int samples) {
    return SamplePart{replicate, Film::replicates}.share_of(samples);
}

/// How the replicates of a pixel with so many samples enter its mean and variance.
struct Weights {
    int samples;
    int total;  // The part's own.
    Film::Counts counts;
    int used = 0;
    /// They scale the sums' deviations so that the squares add up to a variance, for a pixel and
    /// for the whole picture.
    std::array<double, Film::replicates> scales{};

    Weights(int first_samples, SamplePart part)
        : samples(first_samples),
          total(part.share_of(samples)),
          counts(Film::counts(samples, part)),
          used(std::min(total, part.cycle())) {
        for (int r = 0; r < Film::replicates; ++r) {
            if (used > 1 && counts[r] > 0) {
                scales[r] = 1 / std::sqrt((used - 1.0) * counts[r] * total);
            }
        }
    }
};

/// By replicate and channel. They are scaled so that their squares sum to a variance.
using Deviations = std::array<std::array<double, 3>, Film::replicates>;

/// Of the whole picture's mean, from what each row adds to its deviations.
Rgb overall_variance_of(const std::vector<Deviations>& rows) {
    Rgb variance;
    for (int replicate = 0; replicate < Film::replicates; ++replicate) {
        for (int channel = 0; channel < 3; ++channel) {
            double deviation = 0;
            for (const Deviations& row : rows) {
                deviation += row[replicate][channel];
            }
            variance[channel] += static_cast<float>(square(deviation));
        }
    }
    return variance;
}

}  // namespace

int SamplePart::cycle() const { return Film::replicates / std::gcd(count, Film::replicates); }

bool Estimate::knows_variance() const {
    return std::ranges::none_of(variance.pixels, [](Rgb value) { return std::isnan(value[0]); });
}

Rgb Estimate::overall_mean() const { return average(mean); }

Rgb Estimate::standard_error() const {
    return sqrt(
        overall_variance.value_or(average(variance) / static_cast<float>(variance.pixels.size())));
}

Film::Counts Film::counts(int samples, SamplePart part) {
    const int own = part.share_of(samples);
    const int cycle = part.cycle();
    Counts result{};
    for (int turn = 0; turn < cycle; ++turn) {
        result[(part.index + turn * part.count) % replicates] =
            SamplePart{turn, cycle}.share_of(own);
    }
    return result;
}

Film::Film(int width, int height) : width_(width), height_(height), sums_(slot(0, height, 0)) {}

Image Film::frame(int replicate, const Grid<int>& samples) const {
    Image light(width_, height_);
    for (std::size_t pixel = 0; pixel < light.pixels.size(); ++pixel) {
        const int count = std::max(count_in(replicate, samples.pixels[pixel]), 1);
        for (int channel = 0; channel < 3; ++channel) {
            light.pixels[pixel][channel] =
                static_cast<float>(sums_[pixel * replicates + replicate][channel] / count);
        }
    }
    return light;
}

void Film::add_frame(int replicate, const Image& light, const Grid<int>& samples) {
    for (std::size_t pixel = 0; pixel < light.pixels.size(); ++pixel) {
        add(pixel * replicates + replicate,
            light.pixels[pixel] * static_cast<float>(count_in(replicate, samples.pixels[pixel])));
    }
}

Estimate Film::develop(const Grid<int>& samples, SamplePart part, const Film* filtered) const {
    Estimate estimate{{width_, height_}, {width_, height_}};
    const auto pixel_count = static_cast<double>(samples.pixels.size());
    std::vector<Deviations> by_row(height_);
    const auto develop_pixel = [&](std::size_t pixel, Weights& weights,
                                   Deviations& overall_deviations) {
        if (samples.pixels[pixel] != weights.samples) {
            weights = {samples.pixels[pixel], part};
        }
        for (int channel = 0; channel < 3; ++channel) {
            std::array<double, replicates> sums;
            double mean = 0;
            for (int r = 0; r < replicates; ++r) {
                const std::size_t at = pixel * replicates + r;
                sums[r] =
                    sums_[at][channel] + (filtered != nullptr ? filtered->sums_[at][channel] : 0);
                mean += sums[r];
            }
            mean /= std::max(weights.total, 1);
            double variance = weights.used > 1 ? 0 : std::nan("");
            for (int r = 0; r < replicates; ++r) {
                const double deviation = (sums[r] - weights.counts[r] * mean) * weights.scales[r];
                variance += square(deviation);
                overall_deviations[r][channel] += deviation / pixel_count;
            }
            estimate.mean.pixels[pixel][channel] = static_cast<float>(mean);
            estimate.variance.pixels[pixel][channel] = static_cast<float>(variance);
        }
    };
    tbb::parallel_for(0, height_, [&](int y) {
        Weights weights(0, part);
        for (int x = 0; x < width_; ++x) {
            develop_pixel(y * width_ + x, weights, by_row[y]);
        }
    });
    if (filtered != nullptr && estimate.knows_variance()) {
        estimate.overall_variance = overall_variance_of(by_row);
    }
    return estimate;
}

}  // namespace pellucid
