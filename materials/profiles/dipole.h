#pragma once

#include "materials/media/medium.h"
#include "materials/profiles/profile.h"

namespace pellucid {

/// The classical dipole (Jensen, Marschner, Levoy and Hanrahan 2001), per unit of power that has
/// entered. `eta` is the medium's index over that outside.
Profile dipole_profile(const Medium& medium, float eta);

/// The paper's A, which grows from 1 with the light that the face sends back in. Fluence is taken
/// to vanish 2A/3 transport mean free paths outside the face.
double internal_reflection(float eta);

/// The power that comes out beyond a radius in transport mean free paths. `a` is the paper's A.
double dipole_power_beyond(double reduced_albedo, double a, double radius);

}  // namespace pellucid
