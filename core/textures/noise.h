#pragma once

#include <cstdint>

#include "core/math/vector.h"

namespace pellucid {

/// Perlin's improved gradient noise (2002), from -1 to 1. It is 0 on the integer lattice and has
/// about one hill or hollow per unit. Gradients come from a hash, so it does not repeat.
float perlin(Vec3d point, std::uint32_t seed = 0);

/// The shading language's `noise`: the same, from 0 to 1.
inline float noise(Vec3d point, std::uint32_t seed = 0) { return (1 + perlin(point, seed)) / 2; }

}  // namespace pellucid
