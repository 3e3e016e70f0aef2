#include "tools/import.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "core/io/gltf/file.h"
#include "scenes/version.h"

namespace pellucid {
namespace {

using Json = nlohmann::ordered_json;

/// One line for each material, light and shape.
std::string laid_out(const Json& scene) {
    std::string text;
    for (const auto& entry : scene.items()) {
        const Json& value = entry.value();
        text += fmt::format("{}\n  {}: ", text.empty() ? "{" : ",", in_quotes(entry.key()));
        if (value.empty() || !(value.is_array() || entry.key() == "materials")) {
            text += value.dump();
            continue;
        }
        const char* before = value.is_array() ? "[" : "{";
        for (const auto& item : value.items()) {
            text += fmt::format("{}\n    {}{}", std::exchange(before, ","),
                                value.is_array() ? "" : in_quotes(item.key()) + ": ",
                                item.value().dump());
        }
        text += value.is_array() ? "\n  ]" : "\n  }";
    }
    return text + "\n}\n";
}

}  // namespace

Report write_imported(const SceneRequest& request, const std::filesystem::path& output,
                      const Audience& audience) {
    namespace fs = std::filesystem;
    if (!is_gltf(request.file) || extension_of(output) != ".json") {
        throw InputError("import reads a .gltf or .glb file, and writes a .json file");
    }
    const fs::path folder = fs::absolute(output).parent_path();
    const Node source = request.read_all_frames();
    const Node checked = source.clone();
    check_scene(checked);
    require_safe_output({.source = checked}, output);
    for (const Node& note : source["notes"].items()) {
        audience.tell(note.text());
    }
    source.erase("notes");

    Json scene{{"version", scene_version}};
    scene.update(Json::parse(source.dump()));
    for (std::vector<Json*> left{&scene}; !left.empty();) {
        Json& value = *left.back();
        left.pop_back();
        if (value.contains("file") && value["file"].is_string()) {
            const fs::path file = request.file.parent_path() / value["file"].get<std::string>();
            value["file"] = fs::relative(fs::absolute(file), folder).string();
        }
        for (Json& member : value) {
            if (member.is_structured()) {
                left.push_back(&member);
            }
        }
    }
    write_file(output, laid_out(scene));
    return {fmt::format("Wrote {}\n", output.string()), scene.dump()};
}

}  // namespace pellucid
