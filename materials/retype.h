#pragma once

#include "core/parameters/node.h"

namespace pellucid {

/// Whether a type of material makes its own `medium`, as "skin" and "frost" do.
bool is_medium_type(const std::string& type);

/// A copy of a material with another type, and only the keys that all subsurface models share. A
/// material that makes its own `medium` leaves behind that medium, and its own coat.
Node as_model(const Node& material, const std::string& type);

}  // namespace pellucid
