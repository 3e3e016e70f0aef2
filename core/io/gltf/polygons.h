#pragma once

#include "core/geometry/polygon_mesh.h"
#include "core/io/gltf/file.h"

namespace pellucid {

/// Some of a file's triangles. By default, all that it shows.
struct GltfPart {
    std::optional<int> node{};      // With all below it.
    std::optional<int> material{};  // Of `material_names`.
};

/// Those triangles where the file puts them: morphed, skinned and instanced. Throws InputError,
/// also if there are none.
PolygonMesh gltf_polygons(const GltfFile& file, const GltfPart& part = {});

/// The materials that any triangle shown wears, in the file's order.
std::vector<int> materials_shown(const GltfFile& file);

}  // namespace pellucid
