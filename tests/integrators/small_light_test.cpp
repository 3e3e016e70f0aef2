// Media under distant lights, against adding-doubling and against photons traced forwards.
// Cases that take minutes to get sharp are run by `pellucid_tests [slow]`.

#include "integrators/direct_light.h"
#include "tests/integrators/known_values.h"
#include "tests/integrators/props.h"

namespace pellucid::testing {
namespace {

/// The radiance along the normal of a half-space, under a light of irradiance 1.
struct Exact {
    Rgb point;  // The light has no size.
    Rgb disc;   // It is 10 degrees in radius. Its mirror image is left out.
};

/// Isotropic, with albedos of 0.5, 0.9 and 0.99 in the three channels.
const Medium three_albedos{Rgb{1.0F}, {1, 1 / 9.0F, 1 / 99.0F}};

struct IsotropicCase {
    double ior;
    double angle;
    Exact radiance;
};

const std::vector<IsotropicCase> isotropic_cases{
    {1, 0, {{0.03114763F, 0.1225723F, 0.2408634F}, {0.03124903F, 0.1227987F, 0.2409342F}}},
    {1, 45, {{0.02514845F, 0.09295516F, 0.1712004F}, {0.02516738F, 0.09294604F, 0.1711226F}}},
    {1, 70, {{0.01465027F, 0.0482663F, 0.0805443F}, {0.01453292F, 0.04806917F, 0.08057773F}}},
    {1.3, 0, {{0.01927679F, 0.09077938F, 0.2114627F}, {0.01931515F, 0.09089724F, 0.2115646F}}},
    {1.3, 45, {{0.01457614F, 0.06684445F, 0.1510622F}, {0.01455893F, 0.06676728F, 0.1509036F}}},
    {1.3, 70, {{0.00680472F, 0.03034155F, 0.06655824F}, {0.00675824F, 0.03018554F, 0.06633466F}}},
    {1.5, 0, {{0.0141062F, 0.071446F, 0.1865147F}, {0.01412729F, 0.0715168F, 0.1865882F}}},
    {1.5, 45, {{0.01041593F, 0.05178414F, 0.1323159F}, {0.01039982F, 0.0517078F, 0.1321363F}}},
    {1.5, 70, {{0.00461905F, 0.02256012F, 0.05653277F}, {0.00460281F, 0.02250514F, 0.05646146F}}},
};

/// Each radiance holds the values for a light at 0, 45 and 70 degrees.
struct AnisotropicCase {
    Medium medium;
    double ior;
    Exact radiance;
};

const std::vector<AnisotropicCase> anisotropic_cases{
    {grey(0.95F, 0.05F, 0.8F),
     1.3,
     {{0.04658166F, 0.03545235F, 0.0164528F}, {0.04669013F, 0.035402F, 0.01634913F}}},
    {grey(0.8F, 0.2F, -0.3F),
     1.5,
     {{0.06304075F, 0.04196701F, 0.01727713F}, {0.06292869F, 0.04194129F, 0.01728978F}}},
};

void check_brdf(const IsotropicCase& known) {
    CAPTURE(known.ior, known.angle);
    const TestScene scene{.material = random_walk(three_albedos, known.ior),
                          .lights = list_of({sun(known.angle)})};
    check_mean(scene.load(), known.radiance.point, 0.005);
}

TEST_CASE("a half-space has its exact BRDF at each index and angle", "[brdf][statistical]") {
    check_brdf(isotropic_cases[GENERATE(0, 4, 8)]);
}

TEST_CASE("a half-space has its exact BRDF at the other pairings", "[.slow][statistical]") {
    check_brdf(isotropic_cases[GENERATE(1, 2, 3, 5, 6, 7)]);
}

TEST_CASE("an anisotropic half-space has its exact BRDF", "[.slow][statistical]") {
    const auto [medium, ior, radiance] = GENERATE(from_range(anisotropic_cases));
    const int which = GENERATE(0, 1, 2);
    const double angle = std::array{0, 45, 70}[which];
    const TestScene scene{.material = random_walk(medium, ior), .lights = list_of({sun(angle)})};
    CAPTURE(scene.material, angle);
    check_mean(scene.load(), Rgb{radiance.point[which]}, 0.005);
}

TEST_CASE("a connection scatters forward where g is positive", "[brdf][statistical]") {
    const auto [medium, ior, radiance] = GENERATE(from_range(anisotropic_cases));
    const TestScene scene{.material = random_walk(medium, ior), .lights = list_of({sun(45)})};
    CAPTURE(scene.material);
    check_mean(scene.load(), Rgb{radiance.point[1]}, 0.03);
}

TEST_CASE("a half-space under a wide disc has its exact radiance", "[disc][statistical]") {
    // At 70 degrees, where the disc's values differ most from the point's.
    const auto [ior, angle, radiance] = isotropic_cases[5];
    CAPTURE(ior, angle);
    const TestScene scene{.material = random_walk(three_albedos, ior),
                          .lights = list_of({sun(angle, 20)})};
    check_mean(scene.load(), radiance.disc, 0.005);
}

TEST_CASE("widening a light of size zero changes no BRDF by 0.1%", "[disc]") {
    // A cone's error grows with the square of its angle, so it follows from that of the disc. The
    // cone spreads its light over its solid angle, and the disc over its projected solid angle,
    // which is less by the mean cosine.
    const float disc_angle = radians(10.0F);
    const float mean_cosine = (1 + std::cos(disc_angle)) / 2;
    const float shrinkage = square(Widening::for_size_zero().half_angle / disc_angle);
    const auto check = [&](const Exact& radiance) {
        for (int channel = 0; channel < 3; ++channel) {
            const float error = radiance.disc[channel] * mean_cosine / radiance.point[channel] - 1;
            CHECK(std::abs(error) * shrinkage < 0.001F);
        }
    };
    for (const IsotropicCase& known : isotropic_cases) {
        check(known.radiance);
    }
    for (const AnisotropicCase& known : anisotropic_cases) {
        check(known.radiance);
    }
}

/// A sphere under a light of size zero, seen from `angle` degrees away from it. The intensity is in
/// mm^2/sr, from photons traced forwards, with a standard error under 0.3%.
struct SphereCase {
    float radius;
    Medium medium;
    double ior;
    double angle;
    float intensity;
};

void check_sphere(const SphereCase& known) {
    CAPTURE(known.radius, known.angle);
    const TestScene scene{.material = random_walk(known.medium, known.ior),
                          .shapes = list_of({sphere(known.radius)}),
                          .lights = list_of({sun(known.angle)}),
                          .camera = view_from(0, 2 * known.radius)};
    check_mean(scene.load(), Rgb{known.intensity / square(2 * known.radius)}, 0.015);
}

TEST_CASE("a dense sphere sends the right intensity to its lit side", "[spheres][statistical]") {
    check_sphere({5, grey(0.88F, 0.17F), 1.3, 30, 3.59608F});
    check_sphere({5, grey(0.88F, 0.17F), 1.3, 90, 1.80461F});
    check_sphere({2, grey(2.62F, 0.0041F), 1.5, 30, 1.41361F});
}

TEST_CASE("thin and back-lit spheres send the right intensity", "[.slow][statistical]") {
    check_sphere({5, grey(0.88F, 0.17F), 1.3, 140, 0.592868F});
    check_sphere({2, grey(2.62F, 0.0041F), 1.5, 90, 0.856488F});
    check_sphere({2, grey(2.62F, 0.0041F), 1.5, 140, 0.470358F});
    check_sphere({3, grey(0.3F, 0.05F, 0.5F), 1.4, 30, 0.696883F});
    check_sphere({3, grey(0.3F, 0.05F, 0.5F), 1.4, 90, 0.875385F});
    check_sphere({3, grey(0.3F, 0.05F, 0.5F), 1.4, 140, 1.90918F});
}

TEST_CASE("a dark half-space shows single scattering alone", "[orders][statistical]") {
    // Along the normal that is albedo Ft^2 p(180 degrees) / (2 eta^2). Higher orders add about
    // as large a share as the albedo.
    const double ior = GENERATE(1.0, 1.4);
    CAPTURE(ior);
    const float albedo = 0.005F;
    const Rgb g{-0.3F, 0, 0.3F};
    const Rgb backward = (Rgb{1.0F} - g) / ((Rgb{1.0F} + g) * (Rgb{1.0F} + g) * 4 * pi);
    const auto boundary = static_cast<float>(square((1 - face_reflectance(1, ior)) / ior));
    const TestScene scene{.material = random_walk({Rgb{albedo}, Rgb{1 - albedo}, g}, ior),
                          .lights = list_of({sun(0)})};
    check_mean(scene.load(), backward * (albedo * boundary / 2), 0.05);
}

TEST_CASE("the next orders of scattering count once each", "[orders][statistical]") {
    // The radiance is albedo H(1)^2 / (8 pi). Of that, the second order is 6% to 16%, and the
    // third reaches 4%.
    const Rgb albedo{0.1F, 0.2F, 0.3F};
    const Rgb h{1.036816F, 1.078645F, 1.126844F};
    const TestScene scene{.material = random_walk({albedo, Rgb{1.0F} - albedo}, 1),
                          .lights = list_of({sun(0)})};
    check_mean(scene.load(), albedo * h * h / (8 * pi), 0.01);
}

}  // namespace
}  // namespace pellucid::testing
