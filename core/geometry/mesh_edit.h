#pragma once

#include <vector>

#include "core/geometry/mesh.h"

// Edits that keep a mesh's normals, UVs and count of caps in step with its triangles.

namespace pellucid {

void renumber(std::vector<Triangle>& triangles, const std::vector<std::uint32_t>& new_index);

/// Reverses the winding. The shading normals stay as they are.
void flip_triangle(Mesh& mesh, std::size_t face);

/// `unwanted` has a flag for each triangle. Returns how many were removed.
std::size_t remove_triangles(Mesh& mesh, const std::vector<bool>& unwanted);

/// Appends flat-shaded caps.
void append_caps(Mesh& mesh, const std::vector<Triangle>& caps);

void remove_unused_positions(Mesh& mesh);

/// Negates the shading normals of each triangle where they point inward on the whole. Any that
/// still points inward then gives way to the face's own.
void turn_normals_outward(Mesh& mesh);

}  // namespace pellucid
