#pragma once

#include "materials/media/medium.h"
#include "materials/profiles/profile.h"

namespace pellucid {

/// Normalised diffusion (Christensen and Burley 2015): (exp(-r/d) + exp(-r/3d)) / (8 pi d r), with
/// d in mm. Its total is 1.
Profile burley_profile(Rgb d);

/// The paper's fit of d for a beam along the normal, given the albedo of the medium's surface.
Rgb burley_distance(const Medium& medium, Rgb albedo);

}  // namespace pellucid
