#pragma once

#include "core/geometry/dicing.h"
#include "core/textures/host.h"

namespace pellucid {

/// Dices a welded mesh, which is in scene units, and raises it by `height` in the host's object
/// units. Each position moves once, so a closed mesh stays closed.
///
/// The mesh keeps the shading normals that it had. Returns where each position lay in object space.
/// Throws InputError if a height is not finite.
std::vector<Vec3> displace(Mesh& mesh, const Texture& height, const Host& host,
                           const EdgeLength& edge_length);

}  // namespace pellucid
