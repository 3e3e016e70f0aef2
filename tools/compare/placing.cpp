#include "tools/compare/placing.h"

#include <fmt/core.h>

#include "core/camera.h"
#include "core/lights/light.h"

namespace pellucid {
namespace {

Vec3d vector_at(const Node& node, const char* key) {
    const std::vector<Node> items = node[key].items();
    return {items.at(0).number(), items.at(1).number(), items.at(2).number()};
}

void set_vector(const Node& node, const std::string& key, Vec3d value) {
    node.set("/" + key, fmt::format("[{},{},{}]", value.x, value.y, value.z));
}

/// Checked, and with its defaults filled in.
Node camera_of(const Node& scene) {
    static_cast<void>(camera_catalog().read(scene["camera"]));
    return scene["camera"];
}

Node light_to_place(const Node& scene, std::optional<std::size_t> index) {
    const std::vector<Node> lights = scene["lights"].items();
    for (std::size_t i = 0; i < lights.size(); ++i) {
        static_cast<void>(light_catalog().read(lights[i]));
        if (index.value_or(i) == i && (lights[i].has("position") || lights[i].has("direction"))) {
            return lights[i];
        }
    }
    scene["lights"].fail(fmt::format(
        R"(--sweep: there is no light{} with a "position" or a "direction", so none to turn)",
        index ? fmt::format(" {} (counting from 0)", *index) : ""));
}

}  // namespace

void place_light(const Node& scene, std::optional<std::size_t> index, double degrees) {
    const Node camera = camera_of(scene);
    const Node light = light_to_place(scene, index);
    const Vec3d centre = vector_at(camera, "look_at");
    const Vec3d to_camera = normalize(vector_at(camera, "position") - centre);
    const Vec3d to_light = normalize(light.has("position") ? vector_at(light, "position") - centre
                                                           : -vector_at(light, "direction"));
    if (!is_finite(to_camera) || !is_finite(to_light)) {
        light.fail("--sweep: it or the camera is at the camera's \"look_at\", so it has no angle");
    }

    // A light on the camera's axis goes round by the camera's right.
    const Vec3d normal = cross(to_camera, to_light);
    const Vec3d axis = normalize(length(normal) > 1e-9
                                     ? normal
                                     : cross(to_camera, cross(vector_at(camera, "up"), to_camera)));
    const double turn = radians(degrees) - std::atan2(length(normal), dot(to_camera, to_light));
    const auto turned = [&](Vec3d v) {  // Rodrigues' formula.
        return v * std::cos(turn) + cross(axis, v) * std::sin(turn) +
               axis * (dot(axis, v) * (1 - std::cos(turn)));
    };
    for (const char* point : {"position", "look_at"}) {
        if (light.has(point)) {
            set_vector(light, point, centre + turned(vector_at(light, point) - centre));
        }
    }
    for (const char* direction : {"direction", "up"}) {
        if (light.has(direction)) {
            set_vector(light, direction, turned(vector_at(light, direction)));
        }
    }
}

void place_camera(const Node& scene, double distance) {
    const Node camera = camera_of(scene);
    if (!camera.has("fov")) {
        camera.fail("--sweep: distance does not change what it sees; sweep /camera/height instead");
    }
    const Vec3d centre = vector_at(camera, "look_at");
    const Vec3d offset = vector_at(camera, "position") - centre;
    if (!(distance > 0 && length(offset) > 0)) {
        camera.fail("--sweep: its distance from \"look_at\" must be above 0");
    }
    set_vector(camera, "position", centre + normalize(offset) * distance);
    if (camera.has("focus_distance")) {  // What was in focus stays so.
        camera.set("/focus_distance", fmt::format("{}", camera["focus_distance"].number() +
                                                            distance - length(offset)));
    }
}

}  // namespace pellucid
