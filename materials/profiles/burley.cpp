#include "materials/profiles/burley.h"

#include "materials/profiles/reduced_medium.h"

namespace pellucid {

Profile burley_profile(Rgb d) {
    return Profile::from_power_beyond([d](int channel, double radius) {
        const double x = radius == 0 ? 0 : radius / d[channel];
        return (std::exp(-x) + 3 * std::exp(-x / 3)) / 4;
    });
}

Rgb burley_distance(const Medium& medium, Rgb albedo) {
    Rgb d;
    for (int channel = 0; channel < 3; ++channel) {
        const double a = albedo[channel];
        const double s = 1.85 - a + 7 * std::pow(std::abs(a - 0.8), 3);
        // The fit is to isotropic media, so the free path is the reduced one.
        d[channel] = static_cast<float>(ReducedMedium::of(medium, channel).free_path / s);
    }
    return d;
}

}  // namespace pellucid
