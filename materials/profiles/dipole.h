#pragma once

#include "materials/media/medium.h"
#include "materials/profiles/profile.h"

namespace pellucid {

/// The classical dipole (Jensen, Marschner, Levoy and Hanrahan 2001), per unit of power that has
/// entered. `eta` is the medium's index over that outside.
Profile dipole_profile(const Medium& medium, float eta);

}  // namespace pellucid
