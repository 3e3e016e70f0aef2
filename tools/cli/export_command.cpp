#include "tools/cli/command.h"
#include "tools/export/export.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    const auto request = std::make_shared<ExportRequest>();
    add_scene_options(options, request->source, "A material, or a scene with --material");
    options.add_option("--to", request->target, "The target")
        ->type_name("glsl|hlsl|hdrp|openpbr|cycles")
        ->required();
    add_output(options, request->folder, "A folder, new or old")->required();
    options.add_option("--material", request->material, "Which of a scene's materials")
        ->type_name("NAME");
    options
        .add_option("--units", request->units,
                    "Of the engine's world, and of an OBJ or PLY to bake. Default: m")
        ->type_name("mm|cm|m");
    CLI::Option* bake =
        options
            .add_option("--bake", request->bake,
                        "Bakes thickness and curvature to this scene's or mesh's UVs")
            ->type_name("SCENE|MESH");
    options
        .add_option("--size", request->map_side, "Texels along a side of those maps. Default: 512")
        ->check(CLI::Range(8, 4096))
        ->needs(bake);
    return [request](const Audience& audience) { return export_material(*request, audience); };
}

const CommandRegistration registration{
    {"export", "Writes a material as shaders, or as an engine's fields", declare}};

}  // namespace
}  // namespace pellucid
