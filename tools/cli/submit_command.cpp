#include "tools/cli/shared_options.h"
#include "tools/slurm/plans.h"

namespace pellucid {
namespace {

void add_slurm_options(CLI::App& options, SlurmOptions& slurm) {
    const auto pass_on = [&](const std::string& names, const std::string& name, const char* text) {
        options
            .add_option_function<std::string>(
                names,
                [&slurm, name](const std::string& value) {
                    slurm.sbatch.push_back(name + "=" + value);
                },
                text)
            ->group("Slurm");
    };
    pass_on("-p,--partition", "--partition", "As for sbatch");
    pass_on("-A,--account", "--account", "As for sbatch");
    pass_on("-t,--time", "--time", "The limit for each task, as for sbatch, such as 2:00:00");
    pass_on("-c,--cpus-per-task,--cpus", "--cpus-per-task", "Each task's threads");
    pass_on("--mem", "--mem", "For each task, such as 8G");
    options
        .add_option_function<Words>(
            "--sbatch",
            [&slurm](const Words& words) {
                slurm.sbatch.insert(slurm.sbatch.end(), words.begin(), words.end());
            },
            "Any other option of sbatch, as in --sbatch=--qos=low")
        ->allow_extra_args(false)
        ->group("Slurm");
    options.add_option("--at-once", slurm.most_at_once, "The most tasks to run at one time")
        ->check(CLI::Range(1, 1000))
        ->group("Slurm");
    options.add_flag("--dry-run", slurm.only_writes, "Writes the scripts and submits nothing")
        ->group("Slurm");
}

/// With its plugins, which may be named before the command or after.
Words this_program(const CLI::App& options) {
    Words words{std::filesystem::read_symlink("/proc/self/exe").string()};
    for (const CLI::App* app : {options.get_parent(), &options}) {
        for (const std::string& plugin : app->get_option("--plugin")->results()) {
            words.push_back("--plugin=" + std::filesystem::absolute(plugin).string());
        }
    }
    return words;
}

Action declare(CLI::App& options) {
    struct Arguments {
        SceneRequest request;
        SharedRender render;
        Comparison comparison;
        std::optional<std::string> sweep;
        bool no_cache = false;
        SlurmOptions slurm;
    };
    const auto given = std::make_shared<Arguments>();
    SharedRender& render = given->render;
    add_scene_options(options, given->request, "The scene");
    add_output(options, render.output, "An .exr or .png file, or a sweep's folder")->required();
    add_render_options(options, given->request);
    // Here --time is Slurm's, as tasks cannot agree on a count of samples by the clock.
    options.remove_option(options.get_option("--time"));
    options
        .add_option("--parts", render.parts, "Tasks for each picture. Default: 8, or 1 for frames")
        ->check(CLI::Range(1, 1000));
    add_picture_options(options, given->request, render.frames, render.keeps_sums);
    add_checkpoint_option(options, render.checkpoint_seconds);
    add_comparison_options(options, given->comparison, given->sweep, given->no_cache);
    for (const char* name : {"--material", "--with", "--image", "--reference", "--noise",
                             "--max-error", "--no-cache"}) {
        options.get_option(name)->needs("--sweep");
    }
    options.get_option("--sweep")->excludes("--parts", "--frames", "--candidate", "--picture-only",
                                            "--checkpoint");
    add_slurm_options(options, given->slurm);
    return [given, &options](const Audience& audience) {
        given->comparison.folder = given->render.output;
        given->slurm.program = this_program(options);
        for (const std::string& threads : options.get_option("--threads")->results()) {
            given->slurm.sbatch.insert(given->slurm.sbatch.begin(), "--cpus-per-task=" + threads);
        }
        return submit_array(given->sweep ? plan_sweep(given->request, given->comparison,
                                                      *given->sweep, !given->no_cache)
                                         : plan_render(given->request, given->render, audience),
                            given->slurm, audience);
    };
}

const CommandRegistration registration{
    {"submit", "Sends a render, frames or a sweep to Slurm as a job array", declare}};

}  // namespace
}  // namespace pellucid
