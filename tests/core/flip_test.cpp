#include "core/image/flip.h"

#include "tests/support/catch.h"

namespace pellucid {
namespace {

/// The paper's colour error for a HyAB distance. That from green to blue is 203.3 after Hunt's
/// adjustment.
double colour_error(double distance) {
    const double share = std::pow(distance / 203.3, 0.7);
    return share < 0.4 ? share * 0.95 / 0.4 : 0.95 + 0.05 * (share - 0.4) / 0.6;
}

double lightness(double grey) { return 116 * std::cbrt(grey) - 16; }

TEST_CASE("FLIP between flat fields is their colour difference alone", "[flip]") {
    const auto flip = [](Rgb a, Rgb b) { return ldr_flip({3, 2, a}, {3, 2, b}).at(1, 1); };
    CHECK(flip(Rgb{0.3F}, Rgb{0.3F}) == 0);
    CHECK(flip({0, 1, 0}, {0, 0, 1}) == Approx(1).margin(1e-4));
    CHECK(flip(Rgb{0}, Rgb{7}) == Approx(colour_error(100)).margin(2e-4));
    CHECK(flip(Rgb{0.18F}, Rgb{0.25F}) ==
          Approx(colour_error(lightness(0.25) - lightness(0.18))).margin(2e-4));
    CHECK(flip(Rgb{0}, Rgb{0.005F}) == Approx(colour_error(903.3 * 0.005)).margin(2e-4));
}

TEST_CASE("FLIP misses stripes that are too fine to see, and heeds an edge", "[flip]") {
    const Image grey(300, 9, Rgb{0.4F});
    Image stripes = grey;
    Image step = grey;
    for (int y = 0; y < grey.height; ++y) {
        for (int x = 0; x < grey.width; ++x) {
            stripes.at(x, y) += Rgb{x % 2 == 0 ? 0.1F : -0.1F};
            step.at(x, y) += Rgb{x < 128 ? 0.0F : 0.1F};  // Where two tiles meet.
        }
    }
    const Grid<float> edge = ldr_flip(grey, step);
    CHECK(edge.at(100, 4) == 0);
    CHECK(edge.at(200, 4) == Approx(colour_error(lightness(0.5) - lightness(0.4))).margin(2e-4));
    CHECK(edge.at(129, 4) > 1.2F * edge.at(200, 4));
    // The eye's Gaussian leaves 2 exp(-b ppd^2 / 4) of them. What is left of features adds a
    // little.
    const double seen = 0.1 * 2 * std::exp(-0.0047 * square(67.02) / 4);
    CHECK(ldr_flip(grey, stripes).at(150, 4) ==
          Approx(colour_error(lightness(0.4 + seen) - lightness(0.4))).epsilon(0.15));
    CHECK(ldr_flip(grey, stripes, 15).at(150, 4) > 0.1F);
}

TEST_CASE("HDR FLIP exposes for the brightest and the median pixel, in any units", "[flip]") {
    const float unit = GENERATE(1.0F, 1e-6F);
    Image reference(60, 1, Rgb{unit});
    reference.at(0, 0) = Rgb{100 * unit};
    const Exposures exposures = flip_exposures(reference.pixels);
    CHECK(exposures.last - exposures.first == Approx(std::log2(100)));
    CHECK(exposures.count == 7);

    const auto aces = [](double x) {
        x *= 0.6;
        return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
    };
    CHECK(aces(unit * std::exp2(exposures.last)) == Approx(0.85));
    double worst = 0;
    for (int i = 0; i < 7; ++i) {
        const double x = unit * std::exp2(exposures.first) * std::pow(100, i / 6.0);
        worst = std::max(worst, colour_error(lightness(aces(1.5 * x)) - lightness(aces(x))));
    }
    CHECK(hdr_flip(reference, {60, 1, Rgb{1.5F * unit}}, exposures).at(40, 0) ==
          Approx(worst).margin(2e-4));

    reference.pixels.resize(200);  // A black background changes nothing.
    CHECK(flip_exposures(reference.pixels).last == exposures.last);
}

}  // namespace
}  // namespace pellucid
