#include "core/textures/noise.h"

#include "core/textures/lattice.h"

namespace pellucid {
namespace {

/// Towards the twelve edges of a cube. A regular tetrahedron's worth come twice, to make sixteen.
constexpr std::array<Vec3, 16> gradients{{{1, 1, 0},
                                          {-1, 1, 0},
                                          {1, -1, 0},
                                          {-1, -1, 0},
                                          {1, 0, 1},
                                          {-1, 0, 1},
                                          {1, 0, -1},
                                          {-1, 0, -1},
                                          {0, 1, 1},
                                          {0, -1, 1},
                                          {0, 1, -1},
                                          {0, -1, -1},
                                          {1, 1, 0},
                                          {-1, 1, 0},
                                          {0, -1, 1},
                                          {0, -1, -1}}};

/// Its first and second derivatives vanish at 0 and 1, so bumps show no lattice.
float fade(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }

}  // namespace

float perlin(Vec3d point, std::uint32_t seed) {
    const LatticePoint at(point);
    const Vec3 weight{fade(at.within.x), fade(at.within.y), fade(at.within.z)};
    const auto along_x = [&](int y, int z) {
        const Vec3 offset = at.within - Vec3{0, static_cast<float>(y), static_cast<float>(z)};
        return mix(dot(gradients[at.hash(0, y, z, seed) >> 28U], offset),
                   dot(gradients[at.hash(1, y, z, seed) >> 28U], offset - Vec3{1, 0, 0}), weight.x);
    };
    const float value = mix(mix(along_x(0, 0), along_x(1, 0), weight.y),
                            mix(along_x(0, 1), along_x(1, 1), weight.y), weight.z);
    return std::clamp(value, -1.0F, 1.0F);  // The rarest of peaks reach 1.04.
}

}  // namespace pellucid
