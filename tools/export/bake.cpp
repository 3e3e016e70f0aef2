#include "tools/export/bake.h"

#include <fmt/core.h>

#include "core/io/file.h"
#include "materials/shading/curvature.h"
#include "materials/shading/thickness_bake.h"
#include "tools/export/original.h"

namespace pellucid {
namespace {

Node scene_to_bake(const ExportRequest& request) {
    const std::filesystem::path file = request.bake;
    if (extension_of(file) != ".obj" && extension_of(file) != ".ply") {
        return SceneRequest{file}.read();
    }
    Node scene = empty_scene(file);
    scene.set("/units", in_quotes(request.units));
    scene.set("/materials/mesh", R"({"type": "lambert", "albedo": 1})");
    scene.set(
        "/shapes/-",
        fmt::format(R"({{"type": "mesh", "file": {}, "material": "mesh", "shading": "smooth"}})",
                    in_quotes(file.filename().string())));
    return scene;
}

/// From rows that run up.
Grid<float> top_down(Grid<float> map) {
    for (int y = 0; y < map.height / 2; ++y) {
        std::swap_ranges(&map.at(0, y), &map.at(0, y) + map.width, &map.at(0, map.height - 1 - y));
    }
    return map;
}

}  // namespace

BakedMaps bake_maps(const ExportRequest& request, const Audience& audience) {
    const Node source = scene_to_bake(request);
    const bool is_mesh =
        extension_of(request.bake) == ".obj" || extension_of(request.bake) == ".ply";
    const std::string name = chosen_material(source, is_mesh ? "" : request.material);
    BakedMaps maps{SceneRequest{}.load(source, audience)};

    const Geometry& geometry = maps.scene.world.geometry();
    const std::vector<std::string> names = source["materials"].keys();
    std::vector<std::uint32_t> shapes;
    Bounds bounds;
    for (std::uint32_t index = 0; index < geometry.shapes().size(); ++index) {
        if (const Shape& shape = geometry.shape(index); names[shape.material] == name) {
            shapes.push_back(index);
            bounds.include(shape.bounds().low);
            bounds.include(shape.bounds().high);
        }
    }
    if (shapes.empty()) {
        source["materials"][name].fail("no shape wears it, so there is nothing to bake");
    }
    float overlap = 0;
    const UvAtlas::Page page = source.blaming(
        [&] { return UvAtlas::unit_page(geometry, shapes, request.map_side, overlap); });

    const VertexValues at_vertices = mesh_curvature(geometry, shapes);
    std::vector<float> curvatures;
    for (const Hit& hit : page.texels) {
        curvatures.push_back(at_vertices.at(geometry.shape(hit.shape), hit));
    }
    maps.curvature = top_down(page.draw(curvatures));
    maps.thickness =
        top_down(smoothed(page.draw(thickness_at(geometry, page.texels, length(bounds.size())))));

    maps.notes.push_back(
        fmt::format("The maps are of a mesh that is {:.4g} mm along its longest side.",
                    max_component(bounds.size())));
    if (overlap > 0.01F) {
        maps.notes.push_back(fmt::format(
            "Faces overlap in {:.0f}% of the texels, where the maps hold the first face's values.",
            100 * overlap));
    }
    return maps;
}

}  // namespace pellucid
