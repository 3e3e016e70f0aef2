#include "tools/cli/command.h"
#include "tools/import.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    const auto request = std::make_shared<SceneRequest>();
    const auto output = std::make_shared<std::filesystem::path>();
    add_scene_options(options, *request, "A .gltf or .glb file");
    add_output(options, *output, "The scene, a .json file")->required();
    return [=](const Audience& audience) { return write_imported(*request, *output, audience); };
}

const CommandRegistration registration{
    {"import", "Writes a glTF file's scene as JSON, to edit", declare}};

}  // namespace
}  // namespace pellucid
