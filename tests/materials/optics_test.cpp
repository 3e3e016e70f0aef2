#include "tests/support/catch.h"

#include "materials/optics/boundary.h"
#include "materials/profiles/gaussians.h"
#include "tests/support/chi_square.h"
#include "tests/support/statistics.h"

namespace pellucid {
namespace {

using testing::chi_square_limit;
using testing::chi_square_on_sphere;

constexpr Vec3 up{0, 0, 1};

Vec3 tilted(float degrees) { return {std::sin(radians(degrees)), 0, std::cos(radians(degrees))}; }

TEST_CASE("Fresnel reflectance has its textbook values", "[optics]") {
    CHECK(fresnel(1, 1.5F) == Approx(0.04));
    // At Brewster's angle only the s polarisation is left: ((eta^2 - 1) / (eta^2 + 1))^2 / 2.
    CHECK(fresnel(std::cos(std::atan(1.5F)), 1.5F) == Approx(0.0739645));
    CHECK(fresnel(0.74F, 1 / 1.5F) == 1);
    CHECK(mean_fresnel(1.4F) == Approx(0.07681).margin(2e-5));
    CHECK(mean_fresnel(1 / 1.4F) == Approx(0.52899).margin(2e-5));
    CHECK(mean_fresnel(1 / 1.4F, 2) == Approx(0.38878).margin(2e-5));
}

TEST_CASE("visible GGX normals have their density, from below the horizon too",
          "[sampling][optics]") {
    const Ggx ggx{GENERATE(0.05F, 0.6F)};
    const Vec3 view = tilted(GENERATE(0.0F, 70.0F, 100.0F));
    CAPTURE(ggx.alpha, view.z);
    CHECK(chi_square_on_sphere(
              [&](Random& random) { return ggx.sample_visible(view, random.uniform2()); },
              [&](Vec3 facet) { return ggx.visible_density(view, facet); }) < chi_square_limit);
}

TEST_CASE("a diffuse lobe has its density where the shading normal is far off",
          "[sampling][optics]") {
    const DiffuseLobe lobe{{up, tilted(40)}};
    CHECK(chi_square_on_sphere(
              [&](Random& random) { return lobe.sample(random.uniform2()).direction; },
              [&](Vec3 v) { return lobe.respond(v).density; }) < chi_square_limit);
}

// Each sample has weight 1, so the response is itself the density. It is a random estimate, which
// the integral over each cell averages.
TEST_CASE("a rough face scatters as its response says", "[sampling][optics]") {
    const auto [eta, alpha, degrees, tilt] =
        GENERATE(table<float, float, float, float>({{1.5F, 0.3F, 50, 0},
                                                    {1.4F, 1, 75, 0},
                                                    {1 / 1.4F, 0.5F, 35, 0},
                                                    {1 / 1.3F, 0.3F, 60, -15}}));
    CAPTURE(eta, alpha, degrees, tilt);
    const Vec3 view = tilted(degrees);
    const auto interact = [side = Side{up, tilted(tilt)}, view, eta = eta, alpha = alpha,
                           key = 0]() mutable {
        Sampler sampler(key++, 0);
        return Interaction(side, view, eta, {alpha}, sampler);
    };
    auto next = interact;
    CHECK(chi_square_on_sphere([&](Random&) { return next().direction(); },
                               [&](Vec3 v) { return next().value(v); }, -view,
                               30'000) < chi_square_limit);
}

/// What Walter et al. (2007) give for a facet's normal: D G1 G1 times their cosines, over the
/// viewer's. Its integral over facets, with or without Fresnel's weight, is what gets away.
double walter_share(double degrees, double eta, double alpha, bool transmitted) {
    const auto unmasked = [&](double cosine) {
        return cosine > 0 ? 2 / (1 + std::sqrt(1 + square(alpha) * (1 / square(cosine) - 1))) : 0;
    };
    const Vec3d view = to_double(tilted(static_cast<float>(degrees)));
    constexpr int steps = 500;
    double total = 0;
    for (int i = 0; i < steps * steps; ++i) {
        // Facets in proportion to D times their cosine.
        const int ring = i / steps;
        const double rest = (ring + 0.5) / steps;  // Its square is even, which resolves the tail.
        const double u = 1 - square(rest);
        const double turn = std::numbers::pi * (i % steps + 0.5) / steps;
        const double slope = alpha * std::sqrt(u / (1 - u));
        const Vec3d facet = normalize(Vec3d{slope * std::cos(turn), slope * std::sin(turn), 1});
        const double in = std::max(dot(view, facet), 0.0);
        const double out = std::sqrt(std::max(1 - (1 - square(in)) / square(eta), 0.0));
        const double mirrored = (square((in - eta * out) / (in + eta * out + 1e-30)) +
                                 square((eta * in - out) / (eta * in + out + 1e-30))) /
                                2;
        const double leaving =
            transmitted ? (1 - mirrored) * unmasked(view.z / eta - facet.z * (in / eta - out))
                        : mirrored * unmasked(2 * in * facet.z - view.z);
        total += 2 * rest * leaving * unmasked(view.z) * in / (view.z * facet.z);
    }
    return total / square(steps);
}

TEST_CASE("a single-bounce face keeps what Walter's model does", "[optics]") {
    const auto [eta, alpha, degrees] =
        GENERATE(table<float, float, float>({{1.5F, 0.6F, 60}, {1 / 1.3F, 0.3F, 45}}));
    const bool transmitted = GENERATE(false, true);
    CAPTURE(eta, alpha, degrees, transmitted);
    constexpr int count = 1 << 16;
    double sampled = 0;
    double evaluated = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        Sampler sampler(1, i);
        const Interaction met({up, up}, tilted(degrees), eta, {alpha, true}, sampler);
        sampled += met.share(transmitted) / count;
        const Cone side{transmitted ? -up : up, 1};
        evaluated += met.value(side.sample(sampler.draw2())) * side.solid_angle() / count;
    }
    const double expected = walter_share(degrees, eta, alpha, transmitted);
    CHECK(sampled == Approx(expected).margin(0.002));
    CHECK(evaluated == Approx(expected).margin(0.004));
}

TEST_CASE("a rough face transmits the same, whichever side the walk starts from", "[optics]") {
    const auto [alpha, from, to] =
        GENERATE(table<float, float, float>({{0.3F, 20, 210}, {0.9F, 55, 250}, {0.9F, 10, 130}}));
    CAPTURE(alpha, from, to);
    const Side side{up, tilted(10)};
    testing::RunningMean from_viewer;
    testing::RunningMean from_light;
    for (std::uint32_t i = 0; i < 400'000; ++i) {
        Sampler sampler(i, 0);
        from_viewer.add(
            Interaction(side, tilted(from), 1 / 1.4F, {alpha}, sampler).value(tilted(to)));
        from_light.add(
            Interaction::transmission(side, tilted(from), 1 / 1.4F, {alpha}, tilted(to), sampler));
    }
    const double noise =
        std::hypot(from_viewer.result().standard_error, from_light.result().standard_error);
    CHECK(from_light.result().mean == Approx(from_viewer.result().mean).margin(4 * noise));
    CHECK(noise < 0.05 * from_light.result().mean);
}

TEST_CASE("light from ahead is reflected the same, and without spikes, by walks from both ends",
          "[optics]") {
    const auto [alpha, from, to] =
        GENERATE(table<float, float, float>({{0.25F, 55, -80}, {0.6F, 40, -84}}));
    CAPTURE(alpha, from, to);
    testing::RunningMean one_end;
    testing::RunningMean both_ends;
    for (std::uint32_t i = 0; i < 200'000; ++i) {
        Sampler sampler(i, 0);
        const Interaction interaction({up, up}, tilted(from), 1.4F, {alpha}, sampler);
        one_end.add(interaction.value(tilted(to)));
        both_ends.add(interaction.respond(tilted(to)).value);
    }
    CHECK_THAT(both_ends.result(), testing::HasMean(one_end.result(), 0.03));
    CHECK(both_ends.result().standard_error < one_end.result().standard_error / 2);
}

TEST_CASE("a profile's radii follow its closed form", "[sampling][profiles]") {
    const std::vector<Gaussian> terms{{0.04F, {0.1F, 0.5F, 0}}, {3, {0.3F, 0, 0.2F}}};
    const Profile profile = gaussians_profile(terms);
    constexpr int count = 100'000;
    constexpr int bins = 80;
    constexpr double width = 0.1;  // mm
    const auto share_beyond = [](double r) {
        return 0.25 * std::exp(-r * r / 0.08) + 0.75 * std::exp(-r * r / 6);
    };
    std::vector<double> observed(bins);
    Random random(1);
    for (int i = 0; i < count; ++i) {
        ++observed[std::min(static_cast<int>(profile.radius_holding(0, random.uniform()) / width),
                            bins - 1)];
    }
    std::vector<double> expected(bins);
    for (int bin = 0; bin < bins; ++bin) {
        expected[bin] = count * (share_beyond(bin * width) - share_beyond((bin + 1) * width));
    }
    CHECK(testing::chi_square(observed, expected) < chi_square_limit);
    CHECK(profile.density(1)[2] == Approx(std::exp(-1.0 / 6) / (6 * pi)).epsilon(0.01));
}

}  // namespace
}  // namespace pellucid
