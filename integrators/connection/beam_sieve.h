#pragma once

#include "core/geometry/patches.h"

namespace pellucid {

/// Rules out, sixteen at a time, most of the patches that cannot refract a light to a point. Angles
/// are chords.
struct BeamSieve {
    Vec3 origin;
    Vec3 to_light;  // Of unit length, or the whole way to one that is near.
    bool is_near = false;
    float eta = 1;
    float light = 0;  // Its radius.
    float lobe = 0;   // How far a rough face's facets tilt.
    float range = 0;  // mm

    /// A bit for each patch that is left.
    [[nodiscard]] std::uint32_t sift(const Patches& patches) const;
};

}  // namespace pellucid
