#include "tests/integrators/known_values.h"

#include <cmath>
#include <numbers>

namespace pellucid::testing {

double face_reflectance(double cosine, double eta) {
    const double radicand = eta * eta - 1 + cosine * cosine;
    if (radicand <= 0) {
        return 1;
    }
    const double root = std::sqrt(radicand);
    const double s = (cosine - root) / (cosine + root);
    const double p = (eta * eta * cosine - root) / (eta * eta * cosine + root);
    return (s * s + p * p) / 2;
}

double stack_transmittance(const std::vector<double>& indices, double cosine) {
    // Summed over all reflections between lossless faces, R / T is additive (Stokes 1862).
    double odds = 0;
    double above = 1;
    for (const double index : indices) {
        const double inner_cosine = std::sqrt(1 - (1 - cosine * cosine) / (above * above));
        const double reflectance = face_reflectance(inner_cosine, index / above);
        odds += reflectance / (1 - reflectance);
        above = index;
    }
    return 1 / (1 + odds);
}

double radiance_of_sunken_floor(const std::vector<double>& indices, double albedo, double cosine) {
    // By reciprocity, the share of the floor's light that escapes is the mean transmittance from
    // outside over eta^2. The rest comes back, in a geometric series.
    constexpr int steps = 1000;
    const double squared_index = indices.back() * indices.back();
    double escaping = 0;
    for (int i = 0; i < steps; ++i) {
        const double mu = (i + 0.5) / steps;
        escaping += 2 * mu * stack_transmittance(indices, mu) / (steps * squared_index);
    }
    const double irradiance =
        cosine * stack_transmittance(indices, cosine) / (1 - albedo * (1 - escaping));
    return albedo * irradiance / std::numbers::pi * stack_transmittance(indices, 1) / squared_index;
}

}  // namespace pellucid::testing
