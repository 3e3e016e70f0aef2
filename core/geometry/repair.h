#pragma once

#include <string>

#include "core/geometry/mesh.h"

namespace pellucid {

struct Repairs {
    std::size_t welded_vertices = 0;  // Across cracks; exactly equal positions are not counted.
    std::size_t collapsed_faces = 0;  // Dropped, since two corners were the same.
    std::size_t duplicate_faces = 0;  // Dropped.
    std::size_t stray_faces = 0;      // Dropped, since they belonged to no body.
    std::size_t turned_faces = 0;
    std::size_t capped_holes = 0;
};

/// Makes a mesh fit to hold a medium: afterwards every edge is used equally often in both
/// directions, and the faces and their shading normals look away from the medium.
///
/// A part that lies wholly inside another and is wound against it stays a cavity. Parts that
/// overlap or touch stay as they are. Scraps that enclose nothing are dropped.
///
/// Throws InputError, naming no file or shape, if the mesh as a whole encloses nothing.
Repairs close_body(Mesh& mesh);

/// Only the first step of that: welds, and drops collapsed and duplicate faces.
void weld_surface(Mesh& mesh);

/// One line such as "turned 12 faces outward, capped 5 holes"; empty if there is nothing to tell.
std::string describe(const Repairs& repairs);

}  // namespace pellucid
