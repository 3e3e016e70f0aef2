#pragma once

#include "materials/media/medium.h"
#include "materials/profiles/profile.h"

namespace pellucid {

/// The multipole (Donner and Jensen 2005) for layers that share one index and have no bottom, per
/// unit of power that has entered. For a single layer it is the dipole.
Profile multipole_profile(const Layers& layers, float eta);

struct SlabProfiles {
    Profile reflected;
    Profile transmitted;
};

/// The same for layers that end in air at a depth in mm, which must exceed a transport mean free
/// path.
SlabProfiles multipole_slab(const Layers& layers, float eta, float thickness);

}  // namespace pellucid
