#include "tools/check.h"
#include "tools/cli/command.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    const auto request = std::make_shared<SceneRequest>();
    add_scene_options(options, *request, "A scene, mesh or image");
    return [request](const Audience& audience) { return check(*request, audience); };
}

const CommandRegistration registration{{"check", "Loads a file and says what it holds", declare}};

}  // namespace
}  // namespace pellucid
