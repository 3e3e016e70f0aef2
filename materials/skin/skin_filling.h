#pragma once

#include "materials/skin/pigments.h"

namespace pellucid {

/// Epidermis and dermis, with the colour that the pigments give them over the whole spectrum.
std::shared_ptr<const Filling> pigmented_skin(const Pigments<Texture>& maps,
                                              const Boundary& boundary);

/// Epidermis and dermis that show a colour. The dermis is that of `usual` skin and the epidermis
/// absorbs the rest. Where even a clear epidermis would be too dark, the dermis pales.
std::shared_ptr<const Filling> colored_skin(const Texture& color, const Pigments<float>& usual,
                                            const Boundary& boundary);

}  // namespace pellucid
