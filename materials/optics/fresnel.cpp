#include "materials/optics/fresnel.h"

namespace pellucid {

float mean_fresnel(float eta, int order) {
    // Below the critical cosine all is reflected. Above it reflectance falls like a square root,
    // which the substitution cosine = critical + (1 - critical) t^2 makes smooth.
    constexpr int steps = 256;
    const double critical = safe_sqrt(1 - square(eta));
    double total = std::pow(critical, order + 1);
    for (int i = 0; i < steps; ++i) {
        const double t = (i + 0.5) / steps;
        const double cosine = critical + (1 - critical) * t * t;
        total += fresnel(static_cast<float>(cosine), eta) * (order + 1) * std::pow(cosine, order) *
                 2 * t * (1 - critical) / steps;
    }
    return static_cast<float>(total);
}

}  // namespace pellucid
