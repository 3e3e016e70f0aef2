#pragma once

#include <span>

#include "core/image/image.h"

// FLIP: how strongly a viewer who flips between two pictures sees each pixel change, from 0 to 1.
// Andersson, Nilsson, Akenine-Moller, Oskarsson, Astrom and Fairchild, "FLIP: A Difference
// Evaluator for Alternating Images", 2020; and Andersson, Nilsson, Shirley and Akenine-Moller,
// "Visualizing Errors in Rendered High Dynamic Range Images", 2021.

namespace pellucid {

/// The papers' viewer: 0.7 m from a screen 0.7 m and 3840 pixels wide.
constexpr float default_pixels_per_degree = 67.02064F;

/// For display values of one size, in linear light. They are clipped to 0..1.
Grid<float> ldr_flip(const Image& reference, const Image& test,
                     float pixels_per_degree = default_pixels_per_degree);

/// Evenly spaced, in stops.
struct Exposures {
    float first = 0;
    float last = 0;
    int count = 2;
};

/// From the one that suits a reference's brightest pixel to the one that suits its median. Where
/// that is black, which the paper does not provide for, the median of the others serves.
Exposures flip_exposures(std::span<const Rgb> reference);

/// For radiance: each pixel's greatest LDR FLIP over the exposures, through the ACES curve.
Grid<float> hdr_flip(const Image& reference, const Image& test, const Exposures& exposures,
                     float pixels_per_degree = default_pixels_per_degree);

}  // namespace pellucid
