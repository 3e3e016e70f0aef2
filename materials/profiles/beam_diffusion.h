#pragma once

#include "materials/media/medium.h"
#include "materials/profiles/profile.h"

// All three are for a beam along the normal, per unit of power that has entered.

namespace pellucid {

/// Photon beam diffusion (Habel, Christensen and Jarosz 2013): the sum of the two parts below.
Profile beam_diffusion_profile(const Medium& medium, float eta);

/// The better dipole's source, spread along the beam.
Profile beam_multiple_scattering(const Medium& medium, float eta);

/// The light that scatters once and gets out at its first try. It is exact under a smooth face.
Profile beam_single_scattering(const Medium& medium, float eta);

}  // namespace pellucid
