#include "tools/cli/command.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/stop_signals.h"
#include "tools/sequence.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    struct Arguments {
        SceneRequest request;
        std::filesystem::path output;
        std::optional<std::string> frames;
        RenderJob job;
    };
    const auto given = std::make_shared<Arguments>();
    add_scene_options(options, given->request, "The scene");
    add_output(options, given->output, "An .exr or .png file")->required();
    add_render_options(options, given->request);
    add_picture_options(options, given->request, given->frames, given->job.keeps_sums);
    options
        .add_option_function<std::string>(
            "--part", [given](const std::string& part) { given->job.part = parse_part(part); },
            "Renders one of N shares of the samples, counting from 0, for `merge`")
        ->type_name("I/N");
    options.add_flag("--resume", given->job.resumes,
                     "Goes on from a checkpoint, or takes a finished EXR to more samples");
    add_checkpoint_option(options, given->job.checkpoint_seconds);
    return [given](const Audience& audience) {
        return stopping_on_signals(given->job, audience, [&](const RenderJob& job) {
            return given->frames ? render_sequence(given->request, *given->frames, given->output,
                                                   audience, job)
                                 : render_to_file(given->request, given->output, audience, job);
        });
    };
}

const CommandRegistration registration{{"render", "Renders a scene", declare}};

}  // namespace
}  // namespace pellucid
