#pragma once

#include "tools/export/original.h"
#include "tools/export/package.h"

// Targets that have a subsurface model of their own, and want its fields. `mm_per_unit` is that of
// the engine's world. The conventions were read from each one's source or specification.

namespace pellucid {

Package hdrp_fields(const Original& original, double mm_per_unit);
Package openpbr_fields(const Original& original, double mm_per_unit);
Package cycles_fields(const Original& original, double mm_per_unit);

}  // namespace pellucid
