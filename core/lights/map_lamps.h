#pragma once

#include "core/lights/map_light.h"

namespace pellucid {

/// Cuts the sun, or the brightest few lamps, out of a map, so that they can be aimed at from
/// inside a body. The parts add up to the map; the first is all that remains.
std::vector<MapPart> split_off_lamps(Image map, const LatLong& grid);

}  // namespace pellucid
