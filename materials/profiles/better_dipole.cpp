#include "materials/profiles/better_dipole.h"

#include "materials/optics/fresnel.h"
#include "materials/profiles/reduced_medium.h"

namespace pellucid {

BuriedSource::BuriedSource(double reduced_albedo, float eta) {
    const double two_c1 = mean_fresnel(1 / eta, 1);
    const double three_c2 = mean_fresnel(1 / eta, 2);
    const double diffusivity = (2 - reduced_albedo) / 3;
    sigma_tr_ = std::sqrt((1 - reduced_albedo) / diffusivity);
    of_flux_ = (1 - three_c2) / 2;
    of_fluence_ = (1 - two_c1) / (4 * diffusivity);
    offset_ = 4 * diffusivity * (1 + three_c2) / (1 - two_c1);
}

double BuriedSource::exitance(double depth, double radius) const {
    // The mirrored source is negative, and on the other side: its flux adds, its fluence subtracts.
    const auto from_source = [&](double z, double sign) {
        const double d = std::sqrt(square(radius) + square(z));
        return std::exp(-sigma_tr_ * d) / d *
               (of_flux_ * z * (1 + sigma_tr_ * d) / square(d) + sign * of_fluence_);
    };
    return (from_source(depth, 1) + from_source(depth + offset_, -1)) / (4 * std::numbers::pi);
}

double BuriedSource::power_beyond(double depth, double radius) const {
    const double height = depth + offset_;
    const double near = std::hypot(radius, depth);
    const double far = std::hypot(radius, height);
    const double flux =
        depth * std::exp(-sigma_tr_ * near) / near + height * std::exp(-sigma_tr_ * far) / far;
    // The integral of exp(-sigma_tr d) from near to far, in a form that nothing cancels in.
    const double gap = offset_ * (depth + height) / (near + far);
    const double fluence = std::exp(-sigma_tr_ * near) *
                           (sigma_tr_ > 0 ? -std::expm1(-sigma_tr_ * gap) / sigma_tr_ : gap);
    return (of_flux_ * flux + of_fluence_ * fluence) / 2;
}

Profile better_dipole_profile(const Medium& medium, float eta) {
    const auto source_in = [&](int channel) {
        return BuriedSource(ReducedMedium::of(medium, channel).albedo, eta);
    };
    const std::array sources{source_in(0), source_in(1), source_in(2)};
    return Profile::from_power_beyond([&](int channel, double radius) {
        const auto [albedo, free_path] = ReducedMedium::of(medium, channel);
        return square(albedo) * sources[channel].power_beyond(1, radius / free_path);
    });
}

}  // namespace pellucid
