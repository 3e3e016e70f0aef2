#pragma once

#include "core/geometry/shape.h"

namespace pellucid {

/// A few thousand sites, spread evenly by area over the shapes that wear a material.
std::vector<Site> survey_of(std::span<const Shape> shapes, std::uint32_t material);

}  // namespace pellucid
