#include "materials/profiles/dipole.h"

namespace pellucid {

Profile dipole_profile(const Medium& medium, float eta) {
    // The paper's fit to the share of diffuse light that the face sends back in.
    const double f_dr = -1.440 / square(eta) + 0.710 / eta + 0.668 + 0.0636 * eta;
    const double a = (1 + f_dr) / (1 - f_dr);

    return Profile::from_power_beyond([&](int channel, double radius) {
        const double sigma_s = medium.reduced_sigma_s()[channel];
        const double sigma_a = medium.sigma_a[channel];
        if (sigma_s == 0) {
            return 0.0;
        }
        const double sigma_t = sigma_s + sigma_a;
        const double sigma_tr = std::sqrt(3 * sigma_a * sigma_t);
        const auto from_source = [&](double depth) {
            const double distance = std::hypot(radius, depth);
            return depth * std::exp(-sigma_tr * distance) / distance;
        };
        const double real = 1 / sigma_t;
        const double mirrored = real * (1 + 4 * a / 3);
        return sigma_s / sigma_t / 2 * (from_source(real) + from_source(mirrored));
    });
}

}  // namespace pellucid
