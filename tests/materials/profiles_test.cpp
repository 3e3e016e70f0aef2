#include "tests/support/catch.h"

#include "integrators/beam.h"
#include "materials/profiles/beam_diffusion.h"
#include "materials/profiles/better_dipole.h"
#include "materials/profiles/burley.h"
#include "materials/profiles/dipole.h"
#include "materials/profiles/equivalent_medium.h"
#include "materials/profiles/gaussians.h"
#include "materials/profiles/multipole.h"

namespace pellucid {
namespace {

using Catch::WithinAbs;
using Catch::WithinRel;

constexpr int green = 1;

Medium grey(float sigma_s, float sigma_a, float g = 0) {
    return {Rgb{sigma_s}, Rgb{sigma_a}, Rgb{g}};
}

Layers two_layers(const Medium& top, float thickness, const Medium& deep) {
    Layers layers;
    layers.add(top, thickness);
    layers.add(deep);
    return layers;
}

double power_within(const Profile& profile, float radius, int channel = green) {
    const int last = Profile::ring_at(radius);
    double share = profile.density(radius)[channel] * pi *
                   (square(radius) - square(Profile::inner_radius(last)));
    for (int ring = 0; ring < last; ++ring) {
        share += profile.share(channel, ring);
    }
    return share * profile.total()[channel];
}

/// R(r) without the rings' steps: a mean over exactly one ring's width, centred on the radius.
double value_at(const Profile& profile, float radius) {
    constexpr int points = 64;
    double total = 0;
    for (int i = 0; i < points; ++i) {
        const double octaves = ((i + 0.5) / points - 0.5) / Profile::rings_per_octave;
        total += profile.evaluate(static_cast<float>(radius * std::exp2(octaves)))[green];
    }
    return total / points;
}

/// The mean of a formula over the ring that holds a radius, which is what a profile stores.
double ring_mean(const std::function<double(double)>& formula, float radius) {
    constexpr int points = 16;
    const double inner = square(Profile::inner_radius(Profile::ring_at(radius)));
    const double outer = square(Profile::inner_radius(Profile::ring_at(radius) + 1));
    double total = 0;
    for (int i = 0; i < points; ++i) {
        total += formula(std::sqrt(inner + (outer - inner) * (i + 0.5) / points));
    }
    return total / points;
}

/// The most by which the power within any radius differs, as a share of the total.
double greatest_gap(const Profile& expected, const Profile& found, int channel = green) {
    double gap = 0;
    double greatest = 0;
    for (int ring = 0; ring < Profile::ring_count; ++ring) {
        gap += found.total()[channel] / expected.total()[channel] * found.share(channel, ring) -
               expected.share(channel, ring);
        greatest = std::max(greatest, std::abs(gap));
    }
    return greatest;
}

TEST_CASE("the dipole has the values of its formula", "[profile]") {
    const Profile marble = dipole_profile(grey(2.62F, 0.0041F), 1.5F);
    CHECK_THAT(marble.evaluate(0)[green], WithinRel(0.558789, 1e-4));
    CHECK_THAT(value_at(marble, 1), WithinRel(0.0343300, 1e-3));
    CHECK_THAT(value_at(marble, 5), WithinRel(0.00100845, 1e-3));
    CHECK_THAT(marble.total()[green], WithinAbs(0.791, 5e-4));
}

TEST_CASE("the dipole darkens as the index rises, all the way", "[profile]") {
    float previous = 1;
    for (int tenths = 10; tenths <= 40; ++tenths) {
        const float total = dipole_profile(grey(0.999F, 0.001F), tenths / 10.0F).total()[green];
        CHECK(total < previous);
        CHECK(total > 0.47);  // The real source's half, whatever becomes of the mirrored one.
        previous = total;
    }
}

TEST_CASE("each model has its tabulated total at any scale", "[profile]") {
    const auto [albedo, single, classical, better, beam] =
        GENERATE(table<float, double, double, double, double>({
            {0.5F, 0.0379, 0.0745, 0.0289, 0.0319},
            {0.8F, 0.0606, 0.1969, 0.1311, 0.1344},
            {0.9F, 0.0681, 0.2991, 0.2433, 0.2404},
            {0.99F, 0.0750, 0.6445, 0.6419, 0.6117},
            {0.999F, 0.0756, 0.8639, 0.8692, 0.8303},
        }));
    CAPTURE(albedo);
    const Rgb sigma_t{1e-2F, 1, 1e6F};
    const Medium medium{sigma_t * albedo, sigma_t * (1 - albedo)};
    const auto check = [](const Profile& profile, double total) {
        CHECK_THAT(min_channel(profile.total()), WithinAbs(total, 2e-4));
        CHECK_THAT(max_channel(profile.total()), WithinAbs(total, 2e-4));
    };
    check(dipole_profile(medium, 1.3F), classical);
    check(multipole_profile(Layers(medium), 1.3F), classical);
    check(better_dipole_profile(medium, 1.3F), better);
    check(beam_single_scattering(medium, 1.3F), single);
    check(beam_diffusion_profile(medium, 1.3F), single + beam);
}

TEST_CASE("the better dipole's power is the integral of its exitance", "[profile]") {
    const float albedo = GENERATE(0.6F, 1.0F);
    const float radius = GENERATE(0.3F, 4.0F);
    const Profile profile = better_dipole_profile(grey(albedo, 1 - albedo), 1.4F);
    const BuriedSource source(albedo, 1.4F);
    const auto formula = [&](double r) { return square(albedo) * source.exitance(1, r); };
    CHECK_THAT(profile.evaluate(radius)[green], WithinRel(ring_mean(formula, radius), 1e-4));
}

// The expected values are per unit of incident power, of which 1 - 1/36 enters.
TEST_CASE("a beam's single scattering is exact ring by ring", "[profile]") {
    const Profile profile = beam_single_scattering(grey(4.95F, 0.05F, 0.8F), 1.4F);
    const auto between = [&](float inner, float outer) {
        return (power_within(profile, outer) - power_within(profile, inner)) * 35 / 36;
    };
    CHECK_THAT(between(0, 0.05F), WithinRel(0.00266226, 1e-3));
    CHECK_THAT(between(0.1F, 0.2F), WithinRel(0.00051547, 1e-3));
    CHECK_THAT(between(0.35F, 0.5F), WithinRel(1.373e-5, 3e-3));
}

TEST_CASE("a multipole slab is the sum of its mirrored sources", "[profile]") {
    const auto [reflected, transmitted] = multipole_slab(Layers(grey(0.99F, 0.01F)), 1.3F, 5);
    CHECK_THAT(reflected.total()[green], WithinAbs(0.5874, 1e-4));
    CHECK_THAT(transmitted.total()[green], WithinAbs(0.2479, 1e-4));

    const float radius = GENERATE(0.1F, 2.0F, 12.0F);
    const auto at_depth = [](double face, double r) {
        const auto pole = [&](double z) {
            const double d = std::hypot(r, z);
            return z * (1 + std::sqrt(0.03) * d) * std::exp(-std::sqrt(0.03) * d) / (d * d * d);
        };
        const double b = 2 * 2.6021 / 3;
        double total = 0;
        for (int i = -20; i <= 20; ++i) {
            total +=
                pole(2 * i * (5 + 2 * b) + 1 - face) - pole(2 * i * (5 + 2 * b) - 1 - 2 * b - face);
        }
        return 0.99 / (4 * pi) * std::abs(total);
    };
    CHECK_THAT(reflected.evaluate(radius)[green],
               WithinRel(ring_mean([&](double r) { return at_depth(0, r); }, radius), 1e-4));
    CHECK_THAT(transmitted.evaluate(radius)[green],
               WithinRel(ring_mean([&](double r) { return at_depth(5, r); }, radius), 1e-4));
}

TEST_CASE("two equal layers are one, and a layer of no thickness is none", "[profile]") {
    const Medium medium = grey(5, 0.2F, 0.6F);
    const Profile one = dipole_profile(medium, 1.4F);
    for (const float thickness : {0.2F, 0.45F, 3.0F}) {
        CHECK(greatest_gap(one, multipole_profile(two_layers(medium, thickness, medium), 1.4F)) <
              1e-5);
    }
    for (const Medium& film : {grey(0, 0), grey(0, 10), grey(10, 0)}) {
        CHECK(greatest_gap(one, multipole_profile(two_layers(film, 1e-5F, medium), 1.4F)) < 1e-3);
    }
}

// Donner and Jensen's skin at 610, 550 and 465 nm, from 0.5% to 40% melanin. The total, and the
// radius that holds 90% of it, are from 400,000 photons of a separate analogue walk.
TEST_CASE("the multipole follows exact transport through a thin epidermis", "[profile]") {
    const auto [top_s, top_a, deep_s, deep_a, total, radius] =
        GENERATE(table<float, float, float, float, double, double>({
            {5.18F, 0.16F, 2.59F, 0.07F, 0.4621, 1.841},
            {6.08F, 0.24F, 3.04F, 0.53F, 0.3319, 0.767},
            {8.52F, 0.47F, 4.26F, 0.46F, 0.3415, 0.569},
            {5.18F, 0.81F, 2.59F, 0.07F, 0.2616, 1.358},
            {6.08F, 1.20F, 3.04F, 0.53F, 0.1855, 0.499},
            {8.52F, 2.33F, 4.26F, 0.46F, 0.1502, 0.280},
            {5.18F, 3.15F, 2.59F, 0.07F, 0.0912, 0.466},
            {6.08F, 4.68F, 3.04F, 0.53F, 0.0688, 0.177},
            {8.52F, 9.00F, 4.26F, 0.46F, 0.0514, 0.087},
            {5.18F, 10.44F, 2.59F, 0.07F, 0.0285, 0.076},
            {6.08F, 15.50F, 3.04F, 0.53F, 0.0228, 0.049},
            {8.52F, 29.75F, 4.26F, 0.46F, 0.0179, 0.025},
        }));
    CAPTURE(top_s, top_a);
    const Layers skin = two_layers(grey(top_s, top_a), 0.25F, grey(deep_s, deep_a));
    const Profile profile = multipole_profile(skin, 1.4F);
    // A thin layer may add nothing to the error of diffusion itself, which grows with absorption:
    // the dipole is 4% too bright at an albedo of 0.95, 17% at 0.83, and 39% at 0.28.
    const float albedo = top_s / (top_s + top_a);
    const double allowed = albedo > 0.94F ? 1.05 : 1.05 + 1.25 * std::min(1 - albedo, 0.32F);
    CHECK(profile.total()[green] > total);
    CHECK(profile.total()[green] < total * allowed);
    if (albedo > 0.75F) {
        CHECK_THAT(profile.radius_holding(green, 0.9F), WithinRel(radius, 0.1));
    }

    const Profile stand_in = dipole_profile(equivalent_medium(skin, 1.4F), 1.4F);
    CHECK_THAT(stand_in.total()[green], WithinRel(profile.total()[green], 1e-4F));
    CHECK_THAT(stand_in.radius_holding(green, 0.5F),
               WithinRel(profile.radius_holding(green, 0.5F), 1e-3F));
}

TEST_CASE("Burley's profile has its distribution and its fitted width", "[profile]") {
    const Profile profile = burley_profile({0.5F, 2, 0});
    CHECK(profile.total() == Rgb{1.0F});
    CHECK_THAT(profile.radius_holding(0, 0.5F), WithinRel(0.5 * 1.552183, 2e-4));
    CHECK_THAT(power_within(profile, 2), WithinRel(0.370632, 2e-4));
    CHECK_THAT(power_within(profile, 18), WithinRel(0.962629, 2e-4));
    CHECK(profile.radius_holding(2, 0.99F) < 1e-4);
    // s(0.3) = 1.55 + 7 / 8, and the reduced sigma_t is 2.
    CHECK_THAT(burley_distance(grey(3, 0.5F, 0.5F), Rgb{0.3F})[green], WithinRel(1 / 4.85, 1e-5));
}

TEST_CASE("d'Eon's skin has his weights and variances", "[profile]") {
    const Profile skin = gaussians_profile(deon_skin());
    const std::array within_1_mm{0.593700, 0.980320, 0.997091};
    for (int channel = 0; channel < 3; ++channel) {
        CHECK_THAT(skin.total()[channel], WithinAbs(1, 1e-5));
        CHECK_THAT(power_within(skin, 1, channel), WithinAbs(within_1_mm[channel], 1e-5));
    }
}

TEST_CASE("a fit finds the Gaussians that a profile is made of", "[profile]") {
    const std::vector<Gaussian> terms{{0.05F, {0.1F, 0.3F, 0}}, {2, {0.6F, 0.2F, 0}}};
    const std::vector<Gaussian> fit = fit_gaussians(gaussians_profile(terms), 2);
    for (int i = 0; i < 2; ++i) {
        CHECK_THAT(fit[i].variance, WithinRel(terms[i].variance, 0.03F));
        for (int channel = 0; channel < 3; ++channel) {
            CHECK_THAT(fit[i].weight[channel], WithinAbs(terms[i].weight[channel], 0.003));
        }
    }
}

TEST_CASE("six Gaussians follow a measured medium from its peak to its tail", "[profile]") {
    const auto [medium, eta] = GENERATE(table<Medium, float>({
        {{{2.19F, 2.62F, 3.0F}, {0.0021F, 0.0041F, 0.0071F}}, 1.5F},  // Marble
        {{{0.74F, 0.88F, 1.01F}, {0.032F, 0.17F, 0.48F}}, 1.3F},      // Skin
        {{{2.55F, 3.21F, 3.77F}, {0.0011F, 0.0024F, 0.014F}}, 1.3F},  // Whole milk
    }));
    const Profile target = measure_half_space(Layers(medium), {eta});
    const Profile fit = gaussians_profile(fit_gaussians(target, 6));
    for (int channel = 0; channel < 3; ++channel) {
        CAPTURE(medium.sigma_s[0], channel);
        const double total = target.total()[channel];
        const float far = target.radius_holding(channel, 0.99F);
        CHECK_THAT(fit.total()[channel], WithinRel(total, 1e-5));
        CHECK(greatest_gap(target, fit, channel) < 0.02);
        CHECK_THAT(1 - power_within(fit, far, channel) / total, WithinAbs(0.01, 0.004));
    }
}

// From an independent walk of 30 million photons, per unit of incident power.
TEST_CASE("the measured profile is that of exact transport", "[profile][statistical]") {
    const Profile skin = measure_half_space(Layers(grey(0.88F, 0.17F)), {1.3F});
    const auto between = [&](float inner, float outer) {
        double power = 0;
        for (int channel = 0; channel < 3; ++channel) {
            power += power_within(skin, outer, channel) - power_within(skin, inner, channel);
        }
        return power / 3 * (1 - 0.0170132);
    };
    // A ring of 0.04 holds at least 10,000 of a channel's walks, so 3% is three standard errors.
    CHECK_THAT(between(0, 1e3), WithinRel(0.2096303, 0.01));
    CHECK_THAT(between(0, 0.2F), WithinRel(0.044369, 0.03));
    CHECK_THAT(between(0.2F, 0.5F), WithinRel(0.039188, 0.03));
    CHECK_THAT(between(1, 2), WithinRel(0.043761, 0.03));
    CHECK_THAT(between(2, 8), WithinRel(0.041743, 0.03));
}

}  // namespace
}  // namespace pellucid
