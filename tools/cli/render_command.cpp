#include "tools/cli/command.h"
#include "tools/sequence.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    struct Arguments {
        SceneRequest request;
        std::filesystem::path output;
        std::optional<std::string> frames;
    };
    const auto given = std::make_shared<Arguments>();
    add_scene_options(options, given->request, "The scene");
    add_output(options, given->output, "An .exr or .png file")->required();
    add_render_options(options, given->request);
    options
        .add_option("--candidate", given->request.candidate,
                    "Renders one of the scene's candidates instead")
        ->type_name("NAME");
    options
        .add_option_function<std::string>(
            "--frames", [given](const std::string& frames) { given->frames = frames; },
            "Writes a sequence. Default: from the first key to the last")
        ->type_name("[FIRST-LAST[:STEP]]")
        ->expected(0, 1)
        ->excludes("--frame");
    return [given](const Audience& audience) {
        return given->frames
                   ? render_sequence(given->request, *given->frames, given->output, audience)
                   : render_to_file(given->request, given->output, audience);
    };
}

const CommandRegistration registration{{"render", "Renders a scene", declare}};

}  // namespace
}  // namespace pellucid
