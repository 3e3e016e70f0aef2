#pragma once

#include "core/geometry/mesh.h"
#include "tests/support/files.h"

// Meshes that physics tests load from files, as a user's would be.

namespace pellucid::testing {

/// A ball with its poles on Z and 2 * `segments` * (`rings` - 1) faces, listed from the top down.
/// It has UVs and exact normals.
Mesh globe(double radius, std::uint32_t rings, std::uint32_t segments);

/// One mesh of boxes, each given by two opposite corners. A box's top is its last two faces.
Mesh boxes(const std::vector<BoundsD>& parts);

/// Adds a moved copy of `part`, and drops normals and UVs.
void append(Mesh& mesh, const Mesh& part, Vec3d offset);

/// Writes an OBJ file, and returns the JSON of a shape that is made of "subject". `more` holds
/// further keys.
std::string mesh_shape(const ScratchFolder& folder, const Mesh& mesh,
                       std::string_view more = R"("shading": "flat")");

}  // namespace pellucid::testing
