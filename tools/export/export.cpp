#include "tools/export/export.h"

#include <fmt/core.h>

#include "core/io/draft.h"
#include "core/io/file.h"
#include "scenes/stage.h"
#include "tools/compare.h"
#include "tools/export/bake.h"
#include "tools/export/engines.h"
#include "tools/export/shaders.h"

namespace pellucid {
namespace {

using Json = Package::Json;

enum class Target { glsl, hlsl, hdrp, openpbr, cycles };
const std::array<std::string, 5> target_names{"glsl", "hlsl", "hdrp", "openpbr", "cycles"};

Package package_for(Target target, const Original& original, double mm_per_unit,
                    const std::string& name) {
    switch (target) {
        case Target::hdrp:
            return hdrp_fields(original, mm_per_unit);
        case Target::openpbr:
            return openpbr_fields(original, mm_per_unit);
        case Target::cycles:
            return cycles_fields(original, mm_per_unit);
        default:
            return shader_package(original,
                                  target == Target::glsl ? Language::glsl : Language::hlsl,
                                  fmt::format("{}, exported by pellucid {}.", name, version()));
    }
}

Image as_image(const Grid<float>& map, float scale = 1, float ceiling = infinity) {
    Image image(map.width, map.height);
    std::ranges::transform(map.pixels, image.pixels.begin(),
                           [&](float value) { return Rgb{std::min(value * scale, ceiling)}; });
    return image;
}

void add_maps(Package& package, Target target, const Original& original, const BakedMaps& maps) {
    package.add_exr("thickness.exr", "Thickness in mm over UV, upright as the colour map is",
                    as_image(maps.thickness));
    package.add_exr("curvature.exr", "Curvature in 1/mm, in the same way",
                    as_image(maps.curvature));
    if (target == Target::hdrp) {
        const std::optional<ShaderParts::Transmittance> through = original.parts().transmittance;
        const float scale = (through ? through->thickness_scale : 1) /
                            package.fields["thicknessRemap"][1].get<float>();
        package.add_exr("hdrp_thickness.exr", "HDRP's thickness map: 0 to 1 over thicknessRemap",
                        as_image(maps.thickness, scale, 1));
    }
    std::ranges::copy(maps.notes, std::back_inserter(package.notes));
}

Json manifest_of(const Package& package, Target target, const Original& original,
                 const std::string& name) {
    Json manifest{{"target", target_names[static_cast<std::size_t>(target)]},
                  {"version", package.version},
                  {"units", package.units},
                  {"color_encoding", package.color_encoding},
                  {"material", name},
                  {"type", original.type()},
                  {"pellucid", version()},
                  {"fields", package.fields},
                  {"alternatives", package.alternatives},
                  {"notes", package.notes},
                  {"files", Json::object()}};
    for (const Package::File& file : package.files) {
        manifest["files"][file.name] = file.meaning;
    }
    return manifest;
}

std::string summary_of(const Package& package, const std::filesystem::path& folder) {
    std::string text = fmt::format("For      {}\nUnits    {}\nColours  {}\n\n", package.version,
                                   package.units, package.color_encoding);
    const auto list = [&](const Json& fields) {
        for (const auto& field : fields.items()) {
            if (!field.value().is_object()) {
                text += fmt::format("  {:30} {}\n", field.key(), field.value().dump());
            }
        }
    };
    list(package.fields);
    for (const auto& variant : package.alternatives.items()) {
        text += fmt::format("For {}:\n", variant.key());
        list(variant.value());
    }
    text += "\n";
    for (const std::string& note : package.notes) {
        text += fmt::format("- {}\n", note);
    }
    text += fmt::format("\nWrote in {}:\n", folder.string());
    for (const Package::File& file : package.files) {
        text += fmt::format("  {:22} {}\n", file.name, file.meaning);
    }
    return text;
}

}  // namespace

Report export_material(const ExportRequest& request, const Audience& audience) {
    const auto target = static_cast<Target>(
        Node::parse(in_quotes(request.target), "--to").choice(target_names, "target"));
    const double mm_per_world_unit = mm_per_unit(
        Node::parse(fmt::format(R"({{"units": {}}})", in_quotes(request.units)), "--units"));

    require_output_folder(request.folder);
    const Original original = Original::load(request, audience);
    const std::string name =
        request.material.empty() ? request.source.file.stem().string() : request.material;
    Package package = package_for(target, original, mm_per_world_unit, name);
    if (original.material().frost) {
        package.notes.emplace_back(
            "This is the frost's medium alone, as a thick body with no base.");
    }
    if (has_texture(original.node())) {
        package.notes.emplace_back(
            "Textures are given by their means. Bind your own maps in their place.");
    }
    std::vector<Scene> inputs{original.scene};
    if (!request.bake.empty()) {
        const BakedMaps maps = bake_maps(request, audience);
        add_maps(package, target, original, maps);
        inputs.push_back(maps.scene);
    }

    const Json manifest = manifest_of(package, target, original, name);
    const auto dump = [&](int indent) {
        return manifest.dump(indent, ' ', false, Json::error_handler_t::replace);
    };
    package.files.push_back(
        {lower_case(request.target) + ".json", "All of the above", dump(2) + "\n"});
    std::filesystem::create_directories(request.folder);
    std::vector<NamedBytes> files;
    for (const Package::File& file : package.files) {
        for (const Scene& scene : inputs) {
            require_safe_output(scene, request.folder / file.name);
        }
        files.push_back({file.name, file.bytes});
    }
    write_files(request.folder, files);
    return {summary_of(package, request.folder), dump(-1)};
}

}  // namespace pellucid
