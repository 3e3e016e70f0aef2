#include "tools/cli/command.h"
#include "tools/compare.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    const auto request = std::make_shared<SceneRequest>();
    const auto comparison = std::make_shared<Comparison>();
    add_scene_options(options, *request, "The scene");
    add_output(options, comparison->folder, "A folder for the results")->required();
    add_render_options(options, *request);
    options.add_option("--material", comparison->material,
                       "The material to replace. Default: the scene's own choice");
    options
        .add_option("--with", comparison->candidates,
                    "Models, the scene's candidates or other materials, or all")
        ->delimiter(',')
        ->allow_extra_args(false);
    options.add_option("--reference", comparison->reference_type, "A model to take as the truth");
    return [=](const Audience& audience) { return compare(*request, *comparison, audience); };
}

const CommandRegistration registration{
    {"compare", "Scores models of a material against it", declare}};

}  // namespace
}  // namespace pellucid
