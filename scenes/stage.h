#pragma once

#include "integrators/view.h"
#include "integrators/world.h"

namespace pellucid {

struct StagedShapes {
    std::shared_ptr<const Stage> stage;
    Placement placement;
    std::vector<std::string> notes;  // What was repaired.
};

/// Loads a scene's shapes, makes bodies of those whose materials need one, recentres and
/// displaces them, and builds their BVH.
StagedShapes stage_shapes(const Node& scene, const std::function<View(const Placement&)>& view_in);

/// By a scene's "units".
double mm_per_unit(const Node& scene);

/// Whether the shapes that wear a material must be closed.
bool needs_body(const Node& material);

/// Fails unless every shape that wears a material suits it.
void check_fit(const Node& scene, const World& world, std::uint32_t material, const Node& source);

}  // namespace pellucid
