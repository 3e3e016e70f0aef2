#pragma once

#include <vector>

// What several physics tests expect. None of it comes from the renderer, or uses its code.

namespace pellucid::testing {

/// An isotropic half-space of albedo 0.9, seen along its normal. The values are by adding-doubling,
/// and agree with Chandrasekhar's H-function. A light gives irradiance 1 on a plane that faces it.
namespace half_space {
constexpr float lit_from_above = 0.1225723F;       // With no boundary.
constexpr float lit_at_45_in_glass = 0.05178414F;  // Index 1.5.
constexpr float in_furnace_in_glass = 0.2599186F;
}  // namespace half_space

/// The reflectance of a smooth face for unpolarised light. `eta` is the index beyond the face over
/// that before it.
double face_reflectance(double cosine, double eta);

/// The share of a beam from air that gets through parallel faces into the last of some clear
/// layers, whose indices are given from the top down.
double stack_transmittance(const std::vector<double>& indices, double cosine);

/// The radiance, along the normal, of a Lambertian floor in the last of those layers, under a
/// distant light of irradiance 1.
double radiance_of_sunken_floor(const std::vector<double>& indices, double albedo, double cosine);

}  // namespace pellucid::testing
