#include "materials/profiles/burley.h"

#include "materials/profiles/reduced_medium.h"

namespace pellucid {

Profile burley_profile(Rgb d) {
    return Profile::from_power_beyond([d](int channel, double radius) {
        return burley_beyond(radius == 0 ? 0 : radius / d[channel]);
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

Rgb fit_burley(const Profile& profile) {
    constexpr int stations = 64;
    Rgb d;
    for (int channel = 0; channel < 3; ++channel) {
        const auto error = [&](double trial) {
            double total = 0;
            for (int i = 0; i < stations; ++i) {
                const float within = (static_cast<float>(i) + 0.5F) / stations;
                total += square(burley_beyond(profile.radius_holding(channel, within) / trial) -
                                (1 - within));
            }
            return total;
        };
        // A ternary search over log d, about the median.
        double low = profile.radius_holding(channel, 0.5F) / 16;
        double high = low * 256;
        while (high > low * 1.0001) {
            const double third = std::cbrt(high / low);
            if (error(low * third) < error(high / third)) {
                high /= third;
            } else {
                low *= third;
            }
        }
        d[channel] = static_cast<float>(low);
    }
    return d;
}

}  // namespace pellucid
