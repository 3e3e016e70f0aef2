#pragma once

#include "integrators/world.h"

namespace pellucid {

/// The single scattering that Jensen et al. (2001) add to the dipole, along a ray that has been
/// refracted into a shape. Its shadow rays do not bend, so it is exact only under a flat face.
Rgb single_scattering(const World& world, std::uint32_t shape, const Ray& inward,
                      const Medium& medium, float eta, Sampler& sampler);

}  // namespace pellucid
