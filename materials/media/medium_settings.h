#pragma once

#include "core/parameters/table.h"
#include "materials/media/medium.h"
#include "materials/optics/boundary.h"

namespace pellucid {

/// A material's `medium` as a scene gives it.
struct MediumSettings {
    std::optional<float> ior;  // If it comes with one.
    /// The coefficients may depend on the boundary that they lie behind.
    std::function<std::shared_ptr<const Filling>(const Boundary&)> fill;
};

PELLUCID_DECLARE_FORMAT(MediumSettings, "medium");

/// The objects that a medium can be written as.
std::vector<TypeInfo> medium_forms();

}  // namespace pellucid
