#include "core/textures/octaves.h"

#include "core/textures/layout.h"
#include "core/textures/noise.h"

namespace pellucid {
namespace {

/// Perlin noise is strongest at about this wavelength, in cells of its lattice.
constexpr float wavelength = 1.5F;
constexpr float mean_size_of_noise = 0.22F;  // The mean of |perlin|.

/// `term` shapes each octave's noise, and has the given mean.
template <class Term>
float sum_of(const Octaves& octaves, Vec3d point, float width, float mean, Term term) {
    float total = 0;
    float height = 1;
    for (int i = 0; i < octaves.count; ++i) {
        const float left = left_of_wave(width / wavelength);
        total += height * (left > 0 ? mix(mean, term(perlin(point, octaves.seed)), left) : mean);
        point = point * octaves.lacunarity;
        width *= octaves.lacunarity;
        height *= octaves.gain;
    }
    return total;
}

}  // namespace

float Octaves::fbm(Vec3d point, float width) const {
    return sum_of(*this, point, width, 0, [](float value) { return value; });
}

float Octaves::turbulence(Vec3d point, float width) const {
    return sum_of(*this, point, width, mean_size_of_noise,
                  [](float value) { return std::abs(value); }) /
           2;
}

float Octaves::grain() const {
    return wavelength / grains_per_wave / std::pow(lacunarity, static_cast<float>(count - 1));
}

}  // namespace pellucid
