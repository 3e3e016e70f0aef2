#include "core/lights/types.h"

namespace pellucid {

const LightCatalog& light_catalog() {
    static const LightCatalog types = [] {
        LightCatalog catalog("light type");
        add_environment_light(catalog);
        add_distant_light(catalog);
        add_point_lights(catalog);
        add_rectangle_light(catalog);
        return catalog;
    }();
    return types;
}

std::vector<Parameter<AimedLamp>> AimedLamp::shared_parameters() {
    return {
        parameter("position", &AimedLamp::position, "Its centre.").required(),
        parameter("direction", &AimedLamp::direction, "The way it shines. Give this or `look_at`."),
        parameter("look_at", &AimedLamp::look_at, "A point that it shines at."),
    };
}

Vec3d AimedLamp::axis(const Node& node) const {
    if (direction.has_value() == look_at.has_value()) {
        node.fail(R"(aim the light with either "direction" or "look_at")");
    }
    if (look_at == position) {
        node["look_at"].fail("the light looks at its own position; move one of them");
    }
    return direction ? direction->unit : normalize(*look_at - position);
}

}  // namespace pellucid
