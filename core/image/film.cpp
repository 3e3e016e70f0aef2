#include "core/image/film.h"

namespace pellucid {
namespace {

/// How many of a pixel's samples belong to a replicate.
int count_in(int replicate, int samples) {
    return (samples + Film::replicates - 1 - replicate) / Film::replicates;
}

}  // namespace

Rgb Estimate::overall_mean() const { return average(mean); }

Rgb Estimate::standard_error() const {
    return sqrt(
        overall_variance.value_or(average(variance) / static_cast<float>(variance.pixels.size())));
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
    is_filtered_ = true;
    for (std::size_t pixel = 0; pixel < light.pixels.size(); ++pixel) {
        add(pixel * replicates + replicate,
            light.pixels[pixel] * static_cast<float>(count_in(replicate, samples.pixels[pixel])));
    }
}

Estimate Film::develop(const Grid<int>& samples) const {
    const Image blank(width_, height_);
    Estimate estimate{blank, blank};
    const int used = std::min(samples.pixels.front(), replicates);
    const auto pixel_count = static_cast<double>(blank.pixels.size());
    Rgb overall_variance;
    for (int channel = 0; channel < 3; ++channel) {
        // Scaled so that their squares sum to a variance, for a pixel and for the whole picture.
        std::array<double, replicates> overall_deviations{};
        for (std::size_t pixel = 0; pixel < blank.pixels.size(); ++pixel) {
            const int spp = samples.pixels[pixel];
            double mean = 0;
            for (int r = 0; r < used; ++r) {
                mean += sums_[pixel * replicates + r][channel];
            }
            mean /= spp;
            double variance = used > 1 ? 0 : std::nan("");
            for (int r = 0; r < used && used > 1; ++r) {
                const int count = count_in(r, spp);
                const double deviation = (sums_[pixel * replicates + r][channel] - count * mean) /
                                         std::sqrt((used - 1.0) * count * spp);
                variance += square(deviation);
                overall_deviations[r] += deviation / pixel_count;
            }
            estimate.mean.pixels[pixel][channel] = static_cast<float>(mean);
            estimate.variance.pixels[pixel][channel] = static_cast<float>(variance);
        }
        for (const double deviation : overall_deviations) {
            overall_variance[channel] += static_cast<float>(square(deviation));
        }
    }
    if (is_filtered_ && used > 1) {
        estimate.overall_variance = overall_variance;
    }
    return estimate;
}

}  // namespace pellucid
