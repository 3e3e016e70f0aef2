#pragma once

#include "materials/media/medium.h"
#include "materials/profiles/profile.h"

namespace pellucid {

/// Normalised diffusion (Christensen and Burley 2015): (exp(-r/d) + exp(-r/3d)) / (8 pi d r), with
/// d in mm. Its total is 1.
Profile burley_profile(Rgb d);

/// The paper's fit of d for a beam along the normal, given the albedo of the medium's surface.
Rgb burley_distance(const Medium& medium, Rgb albedo);

/// The d with which each channel puts, as nearly as it can, the same power within every radius as
/// a profile does.
Rgb fit_burley(const Profile& profile);

/// The share of the power that comes out beyond a radius, in units of d. It is also the share that
/// gets through a slab of that thickness (Golubev 2018).
template <class Real>
Real burley_beyond(Real radius) {
    const Real far = std::exp(-radius / 3);
    return (far * far * far + 3 * far) / 4;
}

}  // namespace pellucid
