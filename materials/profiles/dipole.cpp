#include "materials/profiles/dipole.h"

#include "materials/optics/fresnel.h"
#include "materials/profiles/reduced_medium.h"

namespace pellucid {

double internal_reflection(float eta) {
    // The paper's fit to the face's diffuse reflectance strays beyond 2.5, and passes 1 at 3.9.
    const double f_dr = eta <= 2.5F ? -1.440 / square(eta) + 0.710 / eta + 0.668 + 0.0636 * eta
                                    : mean_fresnel(1 / eta);
    return (1 + f_dr) / (1 - f_dr);
}

double dipole_power_beyond(double reduced_albedo, double a, double radius) {
    const double sigma_tr = std::sqrt(3 * (1 - reduced_albedo));
    const auto from_source = [&](double depth) {
        const double distance = std::hypot(radius, depth);
        return depth * std::exp(-sigma_tr * distance) / distance;
    };
    return reduced_albedo / 2 * (from_source(1) + from_source(1 + 4 * a / 3));
}

Profile dipole_profile(const Medium& medium, float eta) {
    const double a = internal_reflection(eta);
    return Profile::from_power_beyond([&](int channel, double radius) {
        const auto [albedo, free_path] = ReducedMedium::of(medium, channel);
        return dipole_power_beyond(albedo, a, radius / free_path);
    });
}

}  // namespace pellucid
