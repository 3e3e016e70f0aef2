#include "tools/cli/shared_options.h"
#include "tools/compare/sweep.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    struct Arguments {
        SceneRequest request;
        Comparison comparison;
        std::optional<std::string> sweep;
        SweepJob job;
        bool no_cache = false;
    };
    const auto given = std::make_shared<Arguments>();
    Comparison& comparison = given->comparison;
    add_scene_options(options, given->request, "The scene");
    add_output(options, comparison.folder, "A folder for the results")->required();
    add_render_options(options, given->request);
    add_comparison_options(options, comparison, given->sweep, given->no_cache);
    options.get_option("--noise")->excludes("--time");
    options.add_flag("--resume", given->job.resumes, "Keeps the steps of a sweep that are done")
        ->needs("--sweep");
    options.add_option("--step", given->job.step, "Does one step of a sweep, counting from 1")
        ->type_name("N")
        ->needs("--sweep");
    return [given](const Audience& audience) {
        const SceneRequest& request = given->request;
        if (!given->no_cache) {
            given->comparison.reference.cache = RenderCache::for_user();
        }
        return given->sweep
                   ? compare_sweep(request, given->comparison, *given->sweep, audience, given->job)
                   : compare(request, request.read(), given->comparison, audience);
    };
}

const CommandRegistration registration{
    {"compare", "Scores models of a material against it", declare}};

}  // namespace
}  // namespace pellucid
