#include "tests/support/spectral_skin.h"

#include <cmath>
#include <random>

namespace pellucid::testing {
namespace {

constexpr double ior = 1.4;
constexpr double epidermis_depth = 0.25;  // mm

struct Band {
    double oxy;  // Molar extinction, in 1/(cm mol/l).
    double deoxy;
    double x;  // The CIE 1931 observer, as tabulated.
    double y;
    double z;
};

// clang-format off
constexpr std::array<Band, 31> bands{{
    {266200, 223300, 0.0143, 0.0004, 0.0679}, {466800, 304000, 0.0435, 0.0012, 0.2074},
    {480400, 407600, 0.1344, 0.0040, 0.6456}, {246100, 528600, 0.2839, 0.0116, 1.3856},
    {102600, 413300, 0.3483, 0.0230, 1.7471}, {62820, 103300, 0.3362, 0.0380, 1.7721},
    {44480, 23390, 0.2908, 0.0600, 1.6692},   {33210, 16160, 0.1954, 0.0910, 1.2876},
    {26630, 14550, 0.0956, 0.1390, 0.8130},   {23680, 16680, 0.0320, 0.2080, 0.4652},
    {20930, 20860, 0.0049, 0.3230, 0.2720},   {20040, 25770, 0.0093, 0.5030, 0.1582},
    {24200, 31590, 0.0633, 0.7100, 0.0782},   {39960, 39040, 0.1655, 0.8620, 0.0422},
    {53240, 46590, 0.2904, 0.9540, 0.0203},   {43020, 53410, 0.4334, 0.9950, 0.0087},
    {32610, 53790, 0.5945, 0.9950, 0.0039},   {44500, 45070, 0.7621, 0.9520, 0.0021},
    {50100, 37020, 0.9163, 0.8700, 0.0017},   {14400, 28320, 1.0263, 0.7570, 0.0011},
    {3200, 14680, 1.0622, 0.6310, 0.0008},    {1506, 9444, 1.0026, 0.5030, 0.0003},
    {942, 6510, 0.8544, 0.3810, 0.0002},      {610, 5149, 0.6424, 0.2650, 0},
    {442, 4345, 0.4479, 0.1750, 0},           {368, 3750, 0.2835, 0.1070, 0},
    {319.6, 3227, 0.1649, 0.0610, 0},         {294, 2795, 0.0874, 0.0320, 0},
    {277.6, 2408, 0.0468, 0.0170, 0},         {276, 2052, 0.0227, 0.0082, 0},
    {290, 1794, 0.0114, 0.0041, 0}}};
// clang-format on

std::array<double, 3> to_rec709(const Band& band) {
    return {3.2406 * band.x - 1.5372 * band.y - 0.4986 * band.z,
            -0.9689 * band.x + 1.8758 * band.y + 0.0415 * band.z,
            0.0557 * band.x - 0.2040 * band.y + 1.0570 * band.z};
}

double transmittance_from_inside(double cosine) {
    const double sine_squared = ior * ior * (1 - cosine * cosine);
    if (sine_squared >= 1) {
        return 0;
    }
    const double outside = std::sqrt(1 - sine_squared);
    const double s = (ior * cosine - outside) / (ior * cosine + outside);
    const double p = (cosine - ior * outside) / (cosine + ior * outside);
    return 1 - (s * s + p * p) / 2;
}

/// Depth is counted in mean free paths, so flights need not stop between the layers.
struct Tissue {
    double epidermis_bottom;
    double epidermis_albedo;
    double dermis_albedo;

    /// The share of one photon that comes back.
    double walk(std::mt19937_64& engine) const {
        const auto uniform = [&] { return (static_cast<double>(engine() >> 12U) + 0.5) * 0x1P-52; };
        double weight = transmittance_from_inside(1);
        double escaped = 0;
        double depth = 0;
        double cosine = 1;
        while (true) {
            depth -= cosine * std::log(uniform());
            if (depth < 0) {
                const double out = weight * transmittance_from_inside(-cosine);
                escaped += out;
                weight -= out;
                depth = -depth;
            }
            weight *= depth < epidermis_bottom ? epidermis_albedo : dermis_albedo;
            if (constexpr double least = 0.2; weight < least) {
                if (uniform() * least > weight) {
                    return escaped;
                }
                weight = least;
            }
            cosine = 2 * uniform() - 1;
        }
    }
};

}  // namespace

std::array<Measured, 3> walk_spectral_skin(double melanin, double blend, double blood,
                                           double oxygenation, double relative_error) {
    std::vector<Tissue> tissues;
    std::array<double, 3> white{};
    for (const Band& band : bands) {
        const double nm = 400 + 10 * static_cast<double>(tissues.size());
        const double base = 0.0244 + 8.53 * std::exp(-(nm - 154) / 66.2);
        const double scattering = 14.74 * std::pow(nm, -0.22) + 2.2e11 * std::pow(nm, -4);
        const double pigment =
            blend * 6.6e10 * std::pow(nm, -3.33) + (1 - blend) * 2.9e14 * std::pow(nm, -4.75);
        const double red = 5.355e-4 * (oxygenation * band.oxy + (1 - oxygenation) * band.deoxy);
        const double upper = scattering + melanin * pigment + (1 - melanin) * base;
        const double lower = scattering / 2 + blood * red + (1 - blood) * base;
        tissues.push_back({upper * epidermis_depth, scattering / upper, scattering / 2 / lower});
        for (int channel = 0; channel < 3; ++channel) {
            white[channel] += to_rec709(band)[channel];
        }
    }

    std::mt19937_64 engine(1);
    std::array<RunningMean, 3> means;
    const auto is_sharp = [&](const RunningMean& mean) {
        return mean.result().standard_error < relative_error * std::abs(mean.result().mean);
    };
    for (int round = 1; round % 1024 != 0 || !std::ranges::all_of(means, is_sharp); ++round) {
        std::array<double, 3> color{};
        for (std::size_t i = 0; i < bands.size(); ++i) {
            const double back = tissues[i].walk(engine);
            for (int channel = 0; channel < 3; ++channel) {
                color[channel] += back * to_rec709(bands[i])[channel] / white[channel];
            }
        }
        for (int channel = 0; channel < 3; ++channel) {
            means[channel].add(color[channel]);
        }
    }
    return {means[0].result(), means[1].result(), means[2].result()};
}

}  // namespace pellucid::testing
