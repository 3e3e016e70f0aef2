#pragma once

#include <cstdint>

#include "core/math/vector.h"

namespace pellucid {

/// Sums of Perlin noise at rising frequencies. `width` is that of a blur, in the point's units:
/// the octaves that it hides give their means.
struct Octaves {
    int count = 1;
    float lacunarity = 2;  // From one octave's frequency to the next one's.
    float gain = 0.5F;     // The same, for their heights.
    std::uint32_t seed = 0;

    /// Fractional Brownian motion: of signed noise.
    [[nodiscard]] float fbm(Vec3d point, float width = 0) const;
    /// Of the distance of the shading language's noise from 0.5, so it has creases.
    [[nodiscard]] float turbulence(Vec3d point, float width = 0) const;
    /// A step that resolves the last octave.
    [[nodiscard]] float grain() const;
};

}  // namespace pellucid
