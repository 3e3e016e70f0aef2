#include "tools/fit/unseen_lighting.h"

#include <fmt/core.h>

#include "core/parameters/format.h"

namespace pellucid {
namespace {

Vec3d turned(Vec3d v, Vec3d axis, double degrees) {
    const Vec3d along = axis * dot(axis, v);
    return along + (v - along) * std::cos(radians(degrees)) +
           cross(axis, v) * std::sin(radians(degrees));
}

Vec3d vector_at(const Node& node) { return Format<Vec3d>::read(node, {}); }

}  // namespace

Node with_lights_turned(const Node& scene, double degrees) {
    Node copy = scene.clone();
    const Node camera = copy["camera"];
    const Vec3d centre = vector_at(camera["look_at"]);
    const Vec3d axis = camera.has("up") ? normalize(vector_at(camera["up"])) : Vec3d{0, 1, 0};
    bool has_changed = false;
    for (const Node& light : copy["lights"].items()) {
        for (const auto& [key, origin] :
             {std::pair{"position", centre}, {"look_at", centre}, {"direction", {}}, {"up", {}}}) {
            if (light.has(key)) {
                const Vec3d before = vector_at(light[key]) - origin;
                const Vec3d after = turned(before, axis, degrees);
                has_changed = has_changed || length(after - before) > length(before) / 8;
                light[key].set("", Format<Vec3d>::show(origin + after));
            }
        }
        if (light.has("file")) {
            const double before = light.has("rotate") ? light["rotate"].number() : 0;
            light.set("/rotate", Format<double>::show(std::fmod(before + degrees, 360)));
            has_changed = true;
        }
    }
    if (!has_changed) {
        const Vec3d forward = centre - vector_at(camera["position"]);
        copy.set("/lights/-",
                 fmt::format(R"({{"type": "distant", "direction": {}, "irradiance": 3}})",
                             Format<Vec3d>::show(turned(forward, axis, 1.5 * degrees))));
    }
    return copy;
}

}  // namespace pellucid
