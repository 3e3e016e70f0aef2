#pragma once

#include "core/lights/light.h"

// What the files of this folder share.

namespace pellucid {

void add_environment_light(LightCatalog& catalog);
void add_distant_light(LightCatalog& catalog);
void add_point_lights(LightCatalog& catalog);
void add_rectangle_light(LightCatalog& catalog);

/// The settings of a lamp that stands somewhere and faces some way.
struct AimedLamp {
    Vec3d position;
    std::optional<Direction> direction;
    std::optional<Vec3d> look_at;

    static std::vector<Parameter<AimedLamp>> shared_parameters();
    [[nodiscard]] Vec3d axis(const Node& node) const;
};

}  // namespace pellucid
