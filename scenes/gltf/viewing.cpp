#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/parameters/spelling.h"
#include "scenes/gltf/translation.h"
#include "scenes/settings.h"

// A glTF's cameras and lights look along their node's -Z, with +Y up.

namespace pellucid {
namespace {

using Json = Translation::Json;

Json to_json(Vec3d v) { return {v.x, v.y, v.z}; }

struct Pose {
    Vec3d position;  // In scene units.
    Vec3d forward;
    Vec3d up;
};

Pose pose_of(const Translation& translation, const GltfNode& node) {
    return {node.to_world.column(3) * translation.units_per_length,
            normalize_or(-node.to_world.column(2), {0, 0, -1}),
            normalize_or(node.to_world.column(1), {0, 1, 0})};
}

/// Null if there is none.
const GltfNode* camera_node(Translation& translation, const std::optional<Node>& name) {
    const GltfFile& file = *translation.file;
    std::vector<const GltfNode*> nodes;
    std::vector<std::string> names;
    for (const int index : file.shown) {
        if (file.nodes[index].camera) {
            nodes.push_back(&file.nodes[index]);
            names.push_back(file.nodes[index].name);
        }
    }
    if (name) {
        const auto found = std::ranges::find(names, name->text());
        if (found == names.end()) {
            name->fail(fmt::format("no node with a camera is called {}; {}", name->dump(),
                                   names.empty() ? "it has none" : suggest(name->text(), names)));
        }
        return nodes[found - names.begin()];
    }
    if (nodes.size() > 1) {
        translation.note("of its cameras the first is used, until /gltf/camera names another",
                         names.front());
    }
    return nodes.empty() ? nullptr : nodes.front();
}

/// From the front, which in glTF is +Z.
Json framing(const BoundsD& bounds, double aspect) {
    constexpr double fov = 30;
    const Vec3d half = bounds.size() / 2;
    const double reach = 1.15 * std::max({half.y, half.x / aspect, length(half) / 4});
    const double distance = half.z + reach / std::tan(radians(fov) / 2);
    return {{"type", "perspective"},
            {"position", to_json(bounds.centre() + Vec3d{0, 0, distance})},
            {"look_at", to_json(bounds.centre())},
            {"fov", fov}};
}

/// Whichever of width and height is missing follows from the other.
void shape_film(Json& film, double aspect) {
    const auto times = [](const Json& pixels, double factor) {
        return std::lround(std::clamp(pixels.get<double>() * factor, 1.0, 65536.0));
    };
    if (!film.contains("height")) {
        film["height"] = film.value("width", Json()).is_number() ? times(film["width"], 1 / aspect)
                                                                 : FilmSettings{}.height;
    }
    if (!film.contains("width") && film["height"].is_number()) {
        film["width"] = times(film["height"], aspect);
    }
}

}  // namespace

void translate_camera(Translation& translation, const std::optional<Node>& name,
                      const BoundsD& bounds, Json& scene) {
    const GltfNode* node = camera_node(translation, name);
    Json& film = scene["film"];
    if (node == nullptr) {
        translation.note("it has no camera, so one looks at it all from +Z");
        const auto side = [&](const char* key) {
            return film.value(key, Json()).is_number() ? std::max(film[key].get<double>(), 1.0)
                                                       : FilmSettings{}.height;
        };
        const Json camera = framing(bounds, side("width") / side("height"));
        scene["camera"] = camera;
        return;
    }
    const Node source = translation.file->json["cameras"].items()[*node->camera];
    const auto [position, forward, up] = pose_of(translation, *node);
    // Precision is best about the point looked at, so that is put among the shapes.
    const double distance =
        std::max(dot(bounds.centre() - position, forward), length(bounds.size()) / 100);
    Json camera{{"type", "perspective"},
                {"position", to_json(position)},
                {"look_at", to_json(position + forward * distance)},
                {"up", to_json(up)}};
    constexpr Range positive{0, Range::huge, true};
    if (source["type"].text() == "perspective") {
        const Node lens = source["perspective"];
        camera["fov"] =
            Format<double>::read(lens["yfov"], {0, radians(179.0), true}) / radians(1.0);
        if (lens.has("aspectRatio")) {
            shape_film(film, Format<double>::read(lens["aspectRatio"], positive));
        }
    } else {
        const double half_height = Format<double>::read(source["orthographic"]["ymag"], positive);
        camera["type"] = "orthographic";
        camera["height"] = 2 * half_height * translation.units_per_length;
        shape_film(film,
                   Format<double>::read(source["orthographic"]["xmag"], positive) / half_height);
    }
    scene["camera"] = camera;
}

void translate_lights(Translation& translation, double scale, const BoundsD& bounds, Json& scene) {
    const GltfFile& file = *translation.file;
    Json lights = Json::array();
    double at_centre = 0;  // lux
    for (const int index : file.shown) {
        const GltfNode& node = file.nodes[index];
        if (!node.light) {
            continue;
        }
        const Node source =
            file.json["extensions"]["KHR_lights_punctual"]["lights"].items()[*node.light];
        const auto [position, forward, up] = pose_of(translation, node);
        const Vec3d power = member_or(source, {"color"}, Vec3d{1, 1, 1}, {0}) *
                            member_or(source, {"intensity"}, 1.0, {0}) * scale;
        const std::array<std::string, 3> types{"directional", "point", "spot"};
        const std::string& type = types[source["type"].choice(types, "light type")];
        if (type == "directional") {
            lights.push_back({{"type", "distant"},
                              {"direction", to_json(forward)},
                              {"irradiance", to_json(power)},
                              {"angle", 0}});
            at_centre += max_component(power);
            continue;
        }
        const Vec3d intensity = power * square(translation.units_per_length);
        Json light{
            {"type", type}, {"position", to_json(position)}, {"intensity", to_json(intensity)}};
        if (type == "spot") {
            const Range cone{0, 1.571};
            const double outer =
                std::clamp(member_or(source, {"spot", "outerConeAngle"}, radians(45.0), cone), 1e-6,
                           radians(90.0));
            light["direction"] = to_json(forward);
            light["angle"] = std::min(2 * outer / radians(1.0), 180.0);
            light["blend"] =
                std::max(1 - member_or(source, {"spot", "innerConeAngle"}, 0.0, cone) / outer, 0.0);
        }
        if (source.has("range")) {
            translation.note("a light's range is ignored, so it fades by the square alone",
                             node.name);
        }
        lights.push_back(light);
        at_centre += max_component(intensity) / std::max(squared_length(position - bounds.centre()),
                                                         squared_length(bounds.size()) / 16);
    }

    if (lights.empty()) {
        translation.note("it has no lights, so a sun and a dim sky light it");
        lights.push_back({{"type", "distant"}, {"direction", {1, -0.7, -1}}, {"irradiance", 2.5}});
        lights.push_back({{"type", "environment"}, {"radiance", 0.2}});
    } else if (const double stops = -std::round(std::log2(at_centre / pi));
               std::abs(stops) > 2 && std::abs(stops) < 64 && !scene["film"].contains("exposure")) {
        scene["film"]["exposure"] = stops;
        translation.note(
            fmt::format("its lights are in lux and candela, so a PNG is exposed by {:+} "
                        "stops; an EXR is not",
                        stops));
    }
    scene["lights"] = lights;
}

}  // namespace pellucid
