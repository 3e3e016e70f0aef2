#pragma once

#include "materials/media/medium.h"
#include "materials/optics/boundary.h"

namespace pellucid {

/// A medium as an artist gives it.
struct ColorAndRadius {
    enum class Inversion { exact, van_de_hulst };
    Texture color;
    DataTexture radius;  // 1 / sigma_t, in mm.
    DataTexture g;
    Inversion inversion = Inversion::exact;
};

/// Finds, at each point, the coefficients that show that colour from behind the boundary.
std::shared_ptr<const Filling> color_filling(const ColorAndRadius& given, const Boundary& boundary);

}  // namespace pellucid
