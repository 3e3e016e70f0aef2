#include "tools/check.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/geometry/mesh_facts.h"
#include "core/io/file.h"
#include "core/io/gltf/polygons.h"
#include "core/io/image_file.h"
#include "core/io/mesh_file.h"

namespace pellucid {
namespace {

using Json = nlohmann::ordered_json;

Report listing(const Json& facts) {
    std::string text;
    for (const auto& fact : facts.items()) {
        text += fmt::format("{:15} {}\n", fact.key(), fact.value().dump());
    }
    return {text, facts.dump()};
}

Json to_json(Vec3d v) { return {v.x, v.y, v.z}; }

Json mesh_facts(const Mesh& mesh) {
    const MeshFacts facts = measure(mesh);
    return {{"triangles", facts.triangles},
            {"bounds", {to_json(facts.bounds.low), to_json(facts.bounds.high)}},
            {"area", facts.area},
            {"boundary_edges", facts.boundary_edges},
            {"has_normals", !mesh.normal_triangles.empty()},
            {"has_uvs", !mesh.uv_triangles.empty()}};
}

/// Its mesh, and the names that a scene can use. Its translation is checked too.
Json gltf_facts(const SceneRequest& request, const Audience& audience) {
    const std::shared_ptr<const GltfFile> file = read_gltf(request.file);
    Json facts = mesh_facts(triangulate(gltf_polygons(*file)));
    const Node source = request.read();
    check_scene(source);
    for (const Node& note : source["notes"].items()) {
        audience.tell(note.text());
    }
    facts["materials"] = Json::array();
    for (const int index : materials_shown(*file)) {
        facts["materials"].push_back(file->material_names[index]);
    }
    facts["cameras"] = Json::array();
    for (const int index : file->shown) {
        if (file->nodes[index].camera) {
            facts["cameras"].push_back(file->nodes[index].name);
        }
    }
    return facts;
}

Json image_facts(const Image& image) {
    return {{"width", image.width}, {"height", image.height}, {"mean", average(image).channels}};
}

Json scene_facts(const Scene& scene) {
    const Geometry& geometry = scene.world.geometry();
    std::size_t triangles = 0;
    for (const Shape& shape : geometry.shapes()) {
        triangles += shape.triangles().size();
    }
    return {{"shapes", geometry.shapes().size()},
            {"triangles", triangles},
            {"size_mm", to_json(to_double(max(geometry.bounds().size(), {})))},
            {"materials", scene.world.materials.size()},
            {"lights", scene.source["lights"].items().size()},
            {"width", scene.view.width},
            {"height", scene.view.height},
            {"spp", scene.settings.spp}};
}

}  // namespace

Report check(const SceneRequest& request, const Audience& audience) {
    const std::string extension = extension_of(request.file);
    const auto is_one_of = [&](std::initializer_list<std::string_view> known) {
        return std::ranges::find(known, extension) != known.end();
    };
    if (is_gltf(request.file) && request.overrides.empty()) {
        return listing(gltf_facts(request, audience));
    }
    const bool is_scene = is_one_of({".json", ".jsonc"}) || is_gltf(request.file);
    if (!request.overrides.empty() && !is_scene) {
        throw InputError(
            fmt::format("{}: --set changes only a scene; leave it out", request.file.string()));
    }
    if (is_one_of({".obj", ".ply", ".stl"})) {
        return listing(mesh_facts(read_mesh(request.file)));
    }
    if (is_one_of({".exr", ".hdr", ".png", ".jpg", ".jpeg"})) {
        return listing(image_facts(read_image(request.file, Encoding::linear)));
    }
    if (is_scene) {
        return listing(scene_facts(request.load(request.read(), audience)));
    }
    throw InputError(
        fmt::format("{}: cannot check this kind of file; give a scene (.json), a mesh "
                    "(.obj, .ply, .stl, .gltf, .glb) or an image (.exr, .hdr, .png, .jpg)",
                    request.file.string()));
}

}  // namespace pellucid
