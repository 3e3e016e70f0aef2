#pragma once

#include "materials/profiles/profile.h"

namespace pellucid {

/// The profile whose Hankel transform, the integral of R(r) J0(kr) over the plane, is given for a
/// channel and a k in 1/mm. The transform must be smooth in log k.
Profile profile_from_transform(const std::function<double(int, double)>& transform);

}  // namespace pellucid
