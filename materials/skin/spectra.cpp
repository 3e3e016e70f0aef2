#include "materials/skin/spectra.h"

namespace pellucid {
namespace {

// The molar extinction of haemoglobin in 1/(cm mol/l): Prahl's compilation of Gratzer's and
// Kollias's data.
// clang-format off
constexpr std::array<float, band_count> oxyhaemoglobin{
    266200, 466800, 480400, 246100, 102600, 62820, 44480, 33210, 26630, 23680,
    20930, 20040, 24200, 39960, 53240, 43020, 32610, 44500, 50100, 14400,
    3200, 1506, 942, 610, 442, 368, 319.6F, 294, 277.6F, 276, 290};
constexpr std::array<float, band_count> deoxyhaemoglobin{
    223300, 304000, 407600, 528600, 413300, 103300, 23390, 16160, 14550, 16680,
    20860, 25770, 31590, 39040, 46590, 53410, 53790, 45070, 37020, 28320,
    14680, 9444, 6510, 5149, 4345, 3750, 3227, 2795, 2408, 2052, 1794};
// clang-format on

/// From that to whole blood's sigma_a: ln 10 times 150 g/l over 64,500 g/mol, per mm.
constexpr float blood_concentration = 5.355e-4F;

/// Of tissue with no pigment.
float baseline_sigma_a(int band) {
    return 0.0244F + 8.53F * std::exp((154 - wavelength_of(band)) / 66.2F);
}

/// The CIE 1931 observer, by the fit of Wyman, Sloan and Shirley (2013), on Rec. 709's primaries.
Rgb observed(float wavelength) {
    const auto lobe = [wavelength](float centre, float width_below, float width_above) {
        const float width = wavelength < centre ? width_below : width_above;
        return std::exp(-square((wavelength - centre) / width) / 2);
    };
    const float x = 1.056F * lobe(599.8F, 37.9F, 31.0F) + 0.362F * lobe(442.0F, 16.0F, 26.7F) -
                    0.065F * lobe(501.1F, 20.4F, 26.2F);
    const float y = 0.821F * lobe(568.8F, 46.9F, 40.5F) + 0.286F * lobe(530.9F, 16.3F, 31.1F);
    const float z = 1.217F * lobe(437.0F, 11.8F, 36.0F) + 0.681F * lobe(459.0F, 26.0F, 13.8F);
    return {3.2406F * x - 1.5372F * y - 0.4986F * z, -0.9689F * x + 1.8758F * y + 0.0415F * z,
            0.0557F * x - 0.2040F * y + 1.0570F * z};
}

}  // namespace

Rgb band_color(int band) {
    static const Rgb white = [] {
        Rgb total;
        for (int i = 0; i < band_count; ++i) {
            total += observed(wavelength_of(i));
        }
        return total;
    }();
    return observed(wavelength_of(band)) / white;
}

float epidermis_sigma_s(int band) {
    const float wavelength = wavelength_of(band);
    return 14.74F * std::pow(wavelength, -0.22F) + 2.2e11F * std::pow(wavelength, -4.0F);
}

float dermis_sigma_s(int band) { return epidermis_sigma_s(band) / 2; }

float epidermis_sigma_a(int band, float melanin, float blend) {
    const float eumelanin = 6.6e10F * std::pow(wavelength_of(band), -3.33F);
    const float pheomelanin = 2.9e14F * std::pow(wavelength_of(band), -4.75F);
    return mix(baseline_sigma_a(band), mix(pheomelanin, eumelanin, blend), melanin);
}

float dermis_sigma_a(int band, float blood, float oxygenation) {
    const float extinction = mix(deoxyhaemoglobin[band], oxyhaemoglobin[band], oxygenation);
    return mix(baseline_sigma_a(band), blood_concentration * extinction, blood);
}

}  // namespace pellucid
