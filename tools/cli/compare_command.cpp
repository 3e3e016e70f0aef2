#include "tools/cli/command.h"
#include "tools/compare/sweep.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    struct Arguments {
        SceneRequest request;
        Comparison comparison;
        std::optional<std::string> sweep;
        bool no_cache = false;
    };
    const auto given = std::make_shared<Arguments>();
    Comparison& comparison = given->comparison;
    add_scene_options(options, given->request, "The scene");
    add_output(options, comparison.folder, "A folder for the results")->required();
    options.add_option("--material", comparison.material,
                       "The material to replace. Default: the scene's own choice");
    options
        .add_option("--with", comparison.candidates,
                    "Models, the scene's candidates or other materials, or all")
        ->delimiter(',')
        ->allow_extra_args(false);
    options.add_option("--image", comparison.frames, "Scores a frame from an engine too")
        ->type_name("NAME=FILE")
        ->allow_extra_args(false);
    options.add_option("--reference", comparison.reference_type, "A model to take as the truth");
    add_render_options(options, given->request);
    add_number(options, "--noise", comparison.reference.noise,
               "Renders the reference until its noise is this low, such as 0.01")
        ->excludes("--spp", "--time");
    add_number(options, "--max-error", comparison.max_error,
               "Fails if any candidate's error is above this", true);
    options
        .add_option_function<std::string>(
            "--sweep", [given](const std::string& sweep) { given->sweep = sweep; },
            "Plots error against a /json/pointer, light (degrees) or distance")
        ->type_name("WHAT=A,B,C");
    options.add_flag("--no-cache", given->no_cache, "Neither reads nor keeps a cached reference");
    return [given](const Audience& audience) {
        const SceneRequest& request = given->request;
        if (!given->no_cache) {
            given->comparison.reference.cache = RenderCache::for_user();
        }
        return given->sweep ? compare_sweep(request, given->comparison, *given->sweep, audience)
                            : compare(request, request.read(), given->comparison, audience);
    };
}

const CommandRegistration registration{
    {"compare", "Scores models of a material against it", declare}};

}  // namespace
}  // namespace pellucid
