#include "scenes/gltf/import.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/geometry/repair.h"
#include "core/io/gltf/polygons.h"
#include "scenes/gltf/translation.h"
#include "scenes/stage.h"

namespace pellucid {
namespace {

using Json = Translation::Json;

/// The scene's own material, with those keys of the file's that it lacks and that its type takes.
Json merged(Json theirs, const Node& own) {
    static_cast<void>(own.keys());  // It must be an object.
    const Json changes = Json::parse(own.dump());
    if (own.has("type")) {
        const TypeInfo& type = material_catalog().type_of(own);
        Json kept = Json::object();
        for (const ParameterInfo& info : type.parameters) {
            if (theirs.contains(info.name)) {
                kept[info.name] = theirs[info.name];
            }
        }
        theirs = kept;
    }
    for (const auto& change : changes.items()) {
        const Json& value = change.value();
        const bool keeps_color = change.key() == "medium" && theirs.contains("medium") &&
                                 value.contains("radius") && !value.contains("color");
        if (value.is_null()) {
            theirs.erase(change.key());
        } else if (keeps_color) {
            theirs["medium"].update(value);
        } else {
            theirs[change.key()] = value;
        }
    }
    return theirs;
}

bool encloses_anything(const PolygonMesh& polygons) {
    try {
        Mesh mesh = triangulate(polygons);
        close_body(mesh);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// One shape for each material, after the scene's own. Returns their bounds, in scene units.
BoundsD add_shapes(Translation& translation, const Node& source, Json& scene) {
    const GltfFile& file = *translation.file;
    BoundsD bounds;
    for (const int index : materials_shown(file)) {
        const std::string& name = file.material_names[index];
        const PolygonMesh polygons = gltf_polygons(file, {.material = index});
        for (const Vec3d position : polygons.positions) {
            bounds.include(position * translation.units_per_length);
        }
        if (scene["materials"].contains(name)) {
            if (scene["materials"][name].is_null()) {
                scene["materials"].erase(name);
                continue;
            }
            // What the file's own would have lost is no longer news.
            Translation unheard = translation;
            scene["materials"][name] =
                merged(translate_material(unheard, index), source["materials"][name]);
        } else {
            const Json material = translate_material(translation, index);
            if (material["type"] != "lambert" && !encloses_anything(polygons)) {
                translation.note("a transmitting sheet encloses nothing, and is left out", name);
                continue;
            }
            scene["materials"][name] = material;
        }
        Json shape{{"type", "mesh"},
                   {"file", translation.written.string()},
                   {"gltf_material", name},
                   {"material", name},
                   {"name", name}};
        if (translation.units_per_length != 1) {
            shape["transform"] = Json::array({{{"scale", translation.units_per_length}}});
        }
        scene["shapes"].push_back(shape);
    }
    for (const std::string& name : source["materials"].keys()) {
        const auto wears = [&](const Json& shape) {
            return shape.contains("material") && shape["material"] == name;
        };
        if (scene["materials"].contains(name) && std::ranges::none_of(scene["shapes"], wears)) {
            translation.note("it has no material of this name, and nothing else wears the scene's",
                             name);
        }
    }
    if (bounds.empty()) {
        file.json.fail("its default scene has no triangles; export a polygon mesh");
    }
    return bounds;
}

void add_notes(const Translation& translation, Json& scene) {
    constexpr std::size_t most_names = 4;
    const std::string file = translation.written.filename().string();
    if (const std::vector<std::string>& ignored = translation.file->ignored; !ignored.empty()) {
        scene["notes"].push_back(fmt::format("{}: ignored: {}", file, fmt::join(ignored, ", ")));
    }
    for (const auto& [text, names] : translation.notes) {
        const std::size_t listed = std::min(names.size(), most_names);
        const std::string more =
            listed < names.size() ? fmt::format(" and {} more", names.size() - listed) : "";
        scene["notes"].push_back(
            names.empty() ? fmt::format("{}: {}", file, text)
                          : fmt::format("{}: {} ({}{})", file, text,
                                        fmt::join(std::span(names).first(listed), ", "), more));
    }
}

}  // namespace

void Translation::note(const std::string& text, const std::string& name) {
    auto found =
        std::ranges::find_if(notes, [&](const auto& entry) { return entry.first == text; });
    if (found == notes.end()) {
        found = notes.insert(found, {text, {}});
    }
    std::vector<std::string>& names = found->second;
    if (!name.empty() && (names.empty() || names.back() != in_quotes(name))) {
        names.push_back(in_quotes(name));
    }
}

std::optional<Node> member(const Node& object, std::initializer_list<const char*> keys) {
    Node node = object;
    for (const char* key : keys) {
        if (node.is_object() && !node.has(key)) {
            return std::nullopt;
        }
        node = node[key];
    }
    return node;
}

Description<GltfImport> GltfImport::describe() {
    using S = GltfImport;
    return {.name = "gltf",
            .summary =
                "Brings in a file's shapes and materials, and its camera and lights unless the "
                "scene has its own.",
            .parameters = {
                parameter("file", &S::file, "A .gltf or .glb file.").required(),
                parameter("scale", &S::scale, "Metres in one of the file's units.").positive(1e6),
                parameter("camera", &S::camera, "The name of a node with one. Default: the first."),
                parameter("light_scale", &S::light_scale, "Multiplies the file's lights.").range(0),
            }};
}

Node scene_of_gltf(const std::filesystem::path& file) {
    static_cast<void>(read_gltf(file));  // So that a fault is blamed on the file alone.
    return Node::parse(
        fmt::format(R"({{"gltf": {{"file": {}}}}})", in_quotes(file.filename().string())), file);
}

void import_gltf(const Node& scene) {
    if (!scene.has("gltf")) {
        return;
    }
    const Node node = scene["gltf"];
    const auto settings = read_object<GltfImport>(node);
    for (const auto& [key, usual] : {std::pair{"units", R"("m")"},
                                     {"film", "{}"},
                                     {"materials", "{}"},
                                     {"shapes", "[]"},
                                     {"notes", "[]"}}) {
        if (!scene.has(key)) {
            scene.set(std::string("/") + key, usual);
        } else if (usual[0] == '{' ? !scene[key].is_object()
                                   : usual[0] == '[' && !scene[key].is_list()) {
            scene[key].fail_expecting(usual[0] == '{' ? "an object in braces" : "a list");
        }
    }
    const double mm_per_length = 1000 * settings.scale;
    Translation translation{open_gltf(node["file"]), node["file"].text(),
                            mm_per_length / mm_per_unit(scene), mm_per_length};

    Json json = Json::parse(scene.dump());
    const BoundsD bounds = add_shapes(translation, scene, json);
    if (!scene.has("camera")) {
        translate_camera(translation, member(node, {"camera"}), bounds, json);
    } else if (settings.camera) {
        node["camera"].fail(R"(the scene has a "camera" of its own; remove one of them)");
    }
    if (!scene.has("lights")) {
        translate_lights(translation, settings.light_scale, bounds, json);
    } else if (settings.light_scale != 1) {
        node["light_scale"].fail(R"(this has no effect, as the scene has its own "lights")");
    }
    add_notes(translation, json);
    json.erase("gltf");
    scene.set("", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace pellucid
