#pragma once

#include "core/geometry/transform.h"
#include "core/parameters/catalog.h"
#include "scenes/displacement.h"

namespace pellucid {

/// A shape as the scene gives it: transformed, in scene units.
struct ShapeDraft {
    Mesh mesh;
    int priority = 0;
    Transform transform{};                       // What has been applied to it.
    std::optional<Displacement> displacement{};  // What is yet to be.
    bool is_faceted = false;                     // Whether flat shading was asked for.
};

/// The context is the size of a scene unit in mm.
const Catalog<ShapeDraft, double>& shape_catalog();

/// Reads and checks a scene's shapes, and builds nothing.
std::vector<Catalog<ShapeDraft, double>::Recipe> read_shapes(const Node& scene);

/// Which of the scene's materials a text names. Fails if it is none of them.
std::uint32_t material_index(const Node& scene, const Node& name);

}  // namespace pellucid
