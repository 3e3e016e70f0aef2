#include "core/image/film.h"

namespace pellucid {
Rgb Estimate::overall_mean() const { return average(mean); }

Rgb Estimate::standard_error() const {
    // Pixels are independent.
    return sqrt(average(variance) / static_cast<float>(variance.pixels.size()));
}

Film::Film(int width, int height) : width_(width), height_(height), sums_(slot(0, height, 0)) {}

Estimate Film::develop(int spp) const {
    const Image blank(width_, height_);
    Estimate estimate{blank, blank};
    const int used = std::min(spp, replicates);
    for (std::size_t pixel = 0; pixel < blank.pixels.size(); ++pixel) {
        for (int channel = 0; channel < 3; ++channel) {
            double mean = 0;
            for (int r = 0; r < used; ++r) {
                mean += sums_[pixel * replicates + r][channel];
            }
            mean /= spp;
            double spread = 0;
            for (int r = 0; r < used; ++r) {
                const int count = (spp + replicates - 1 - r) / replicates;
                spread += square(sums_[pixel * replicates + r][channel] - count * mean) / count;
            }
            estimate.mean.pixels[pixel][channel] = static_cast<float>(mean);
            estimate.variance.pixels[pixel][channel] =
                used > 1 ? static_cast<float>(spread / (used - 1) / spp) : std::nanf("");
        }
    }
    return estimate;
}

}  // namespace pellucid
