#include "tools/cli/command.h"
#include "tools/fit/fit.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    const auto request = std::make_shared<SceneRequest>();
    const auto fitting = std::make_shared<FitRequest>();
    add_scene_options(options, *request, "The scene");
    add_output(options, fitting->output, "A .json file for the material")->required();
    options.add_option("--material", fitting->material,
                       "The material to stand in for. Default: the scene's own choice");
    options.add_option("--model", fitting->model, "A model, or another material to start from")
        ->required();
    options
        .add_option("--key", fitting->keys, "Sets an option of the model, or where a value starts")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    options.add_option("--only", fitting->only, "The parameters to tune. Default: all that can be")
        ->delimiter(',')
        ->allow_extra_args(false);
    options.add_option("--reference", fitting->reference_type, "A model to take as the truth");
    options
        .add_option_function<std::vector<std::string>>(
            "--also",
            [fitting](const auto& files) {
                fitting->more_scenes.assign(files.begin(), files.end());
            },
            "Another scene to fit to")
        ->type_name("SCENE")
        ->allow_extra_args(false);
    options
        .add_option("--also-set", fitting->more_views, "Fits to the scene with this change as well")
        ->type_name("/json/pointer=VALUE")
        ->allow_extra_args(false);
    options
        .add_option_function<std::string>(
            "--test", [fitting](const std::string& file) { fitting->test_scene = file; },
            "A scene to score on but not fit to. Default: the lights are turned")
        ->type_name("SCENE");
    options
        .add_option("--pictures", fitting->most_pictures,
                    "The most that the search renders. Default: 60")
        ->check(CLI::Range(2, 100000));
    options
        .add_option("--paths", fitting->paths,
                    "In each of those, and at least 2 a pixel. Default: 300000")
        ->check(CLI::Range(1.0, 1e12));
    options.add_flag("--alone", fitting->is_alone, "Fits to one scene's own lighting and no other");
    add_render_options(options, *request);
    options.add_flag_callback(
        "--no-cache", [fitting] { fitting->uses_cache = false; },
        "Neither reads nor keeps a cached reference");
    return [=](const Audience& audience) { return fit(*request, *fitting, audience); };
}

const CommandRegistration registration{
    {"fit", "Tunes a model against the truth, and writes it as a material", declare}};

}  // namespace
}  // namespace pellucid
