#include "materials/profiles/beam_diffusion.h"

#include "materials/optics/fresnel.h"
#include "materials/profiles/better_dipole.h"
#include "materials/profiles/reduced_medium.h"

namespace pellucid {
namespace {

/// Per unit area, at a radius. Lengths are in transport mean free paths.
double exitance_of_beam(const BuriedSource& source, double radius) {
    // Depths go in geometric steps, since the beam matters on the scale of the radius however
    // small.
    constexpr double step = 0.4;
    constexpr int steps = 32;
    const double ratio = std::exp(-step);
    double depth = 24;
    double total = 0;
    for (int i = 0; i < steps; ++i) {
        // The paper's kappa holds diffusion back near the source, where it does not apply.
        const double kappa = -std::expm1(-2 * (std::sqrt(square(radius) + square(depth)) + depth));
        total += std::exp(-depth) * kappa * source.exitance(depth, radius) * depth * step;
        depth *= ratio;
    }
    return total;
}

/// Once-scattered light that leaves at one angle. Its power beyond r is `power` exp(-`decay` r).
struct Fan {
    double power;
    double decay;  // 1/mm
};

/// Light that turns at depth z to a cosine mu comes out at r = z tan(theta) after z (1 + 1/mu) of
/// medium, so the integral over depth is an exponential. That over mu is left to quadrature.
std::vector<Fan> fans_of(const Medium& medium, int channel, float eta) {
    const double sigma_t = medium.sigma_t()[channel];
    const double albedo = sigma_t > 0 ? medium.sigma_s[channel] / sigma_t : 0;
    const double g = medium.g[channel];
    const double widest = 1 - safe_sqrt(1 - 1 / square(eta));  // The versine of the critical angle.

    // Steps along a logistic curve crowd at both ends: at the peak of a backward phase function,
    // and where the face's transmittance falls to nothing.
    constexpr double step = 0.5;
    std::vector<Fan> fans;
    for (int i = -52; i <= 24; ++i) {
        const double along = 1 / (1 + std::exp(-i * step));
        const double versine = widest * along;
        const double mu = 1 - versine;
        const double d_mu = versine * (1 - along) * step;
        const double phase_per_mu =
            (1 - g * g) / (2 * std::pow(square(1 + g) - 2 * g * versine, 1.5));
        const double let_out = 1 - fresnel(static_cast<float>(mu), 1 / eta);
        fans.push_back({albedo * phase_per_mu * d_mu * let_out * mu / (1 + mu),
                        sigma_t * std::sqrt((1 + mu) / versine)});
    }
    return fans;
}

}  // namespace

Profile beam_multiple_scattering(const Medium& medium, float eta) {
    // A dense medium's light all comes out within the first disc, so rings go on inside it.
    constexpr int inner_rings = 16 * Profile::rings_per_octave;
    const double step = std::numbers::ln2 / Profile::rings_per_octave;
    Profile::Rings power;
    for (int channel = 0; channel < 3; ++channel) {
        const auto [albedo, free_path] = ReducedMedium::of(medium, channel);
        const BuriedSource source(albedo, eta);
        power[channel].resize(Profile::ring_count);
        for (int ring = -inner_rings; ring < Profile::ring_count; ++ring) {
            const double radius =
                Profile::inner_radius(1) * std::exp((ring - 0.5) * step) / free_path;
            const double area = 2 * std::numbers::pi * square(radius) * step;
            power[channel][std::max(ring, 0)] +=
                square(albedo) * std::max(exitance_of_beam(source, radius), 0.0) * area;
        }
    }
    return Profile(power);
}

Profile beam_single_scattering(const Medium& medium, float eta) {
    const std::array fans{fans_of(medium, 0, eta), fans_of(medium, 1, eta),
                          fans_of(medium, 2, eta)};
    return Profile::from_power_beyond([&](int channel, double radius) {
        double power = 0;
        for (const Fan& fan : fans[channel]) {
            power += fan.power * std::exp(-fan.decay * radius);
        }
        return power;
    });
}

Profile beam_diffusion_profile(const Medium& medium, float eta) {
    const Profile multiple = beam_multiple_scattering(medium, eta);
    const Profile single = beam_single_scattering(medium, eta);
    Profile::Rings power;
    for (int channel = 0; channel < 3; ++channel) {
        for (int ring = 0; ring < Profile::ring_count; ++ring) {
            power[channel].push_back(multiple.total()[channel] * multiple.share(channel, ring) +
                                     single.total()[channel] * single.share(channel, ring));
        }
    }
    return Profile(power);
}

}  // namespace pellucid
