#pragma once

#include "core/math/rgb.h"

// Skin's coefficients by wavelength, after Donner and Jensen (2006), in 1/mm. Scattering is
// reduced, and so is used with g = 0.

namespace pellucid {

constexpr int band_count = 31;                // 400 to 700 nm.
constexpr float epidermis_thickness = 0.25F;  // mm

/// In nm.
constexpr float wavelength_of(int band) { return 400 + 10 * static_cast<float>(band); }

/// What a band of a reflectance spectrum adds to a linear Rec. 709 colour. A flat spectrum is grey.
Rgb band_color(int band);

float epidermis_sigma_s(int band);
float dermis_sigma_s(int band);
/// `melanin` is a share of the volume, and `blend` the share of it that is eumelanin.
float epidermis_sigma_a(int band, float melanin, float blend);
/// `blood` is a share of the volume.
float dermis_sigma_a(int band, float blood, float oxygenation);

}  // namespace pellucid
