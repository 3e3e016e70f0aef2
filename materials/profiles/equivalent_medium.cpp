#include "materials/profiles/equivalent_medium.h"

#include "materials/profiles/dipole.h"
#include "materials/profiles/multipole.h"

namespace pellucid {
namespace {

/// Where in [0, high] a condition that holds for small values stops holding.
template <class Condition>
double bisect(double high, Condition is_too_low) {
    double low = 0;
    for (int i = 0; i < 48; ++i) {
        const double middle = (low + high) / 2;
        (is_too_low(middle) ? low : high) = middle;
    }
    return low;
}

}  // namespace

Medium equivalent_medium(const Layers& layers, float eta) {
    Medium medium = layers[0].medium;
    if (layers.size() == 1) {
        return medium;
    }
    const Profile stacked = multipole_profile(layers, eta);
    const double a = internal_reflection(eta);
    for (int channel = 0; channel < 3; ++channel) {
        const double total = stacked.total()[channel];
        const double albedo =
            bisect(1, [&](double trial) { return dipole_power_beyond(trial, a, 0) < total; });
        const double median_in_free_paths =
            bisect(1e3, [&](double r) { return dipole_power_beyond(albedo, a, r) > total / 2; });
        const double sigma_t = median_in_free_paths / stacked.radius_holding(channel, 0.5F);
        medium.sigma_s[channel] = static_cast<float>(sigma_t * albedo / (1 - medium.g[channel]));
        medium.sigma_a[channel] = static_cast<float>(sigma_t * (1 - albedo));
    }
    return medium;
}

}  // namespace pellucid
