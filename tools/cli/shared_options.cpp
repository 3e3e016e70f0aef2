#include "tools/cli/shared_options.h"

namespace pellucid {

void add_picture_only(CLI::App& options, bool& keeps_sums) {
    options.add_flag_callback(
        "--picture-only", [&keeps_sums] { keeps_sums = false; },
        "A smaller EXR, which cannot be taken to more samples");
}

void add_picture_options(CLI::App& options, SceneRequest& request,
                         std::optional<std::string>& frames, bool& keeps_sums) {
    options
        .add_option("--candidate", request.candidate,
                    "Renders one of the scene's candidates instead")
        ->type_name("NAME");
    options
        .add_option_function<std::string>(
            "--frames", [&frames](const std::string& text) { frames = text; },
            "Writes a sequence. Default: from the first key to the last")
        ->type_name("[FIRST-LAST[:STEP]]")
        ->expected(0, 1)
        ->excludes("--frame");
    add_picture_only(options, keeps_sums);
}

void add_checkpoint_option(CLI::App& options, std::optional<double>& seconds) {
    add_number(options, "--checkpoint", seconds,
               "The time between checkpoints; 0 for none. Default: by their cost", true)
        ->type_name("SECONDS");
}

void add_comparison_options(CLI::App& options, Comparison& comparison,
                            std::optional<std::string>& sweep, bool& no_cache) {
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
    add_number(options, "--noise", comparison.reference.noise,
               "Renders the reference until its noise is this low, such as 0.01")
        ->excludes("--spp");
    add_number(options, "--max-error", comparison.max_error,
               "Fails if any candidate's error is above this", true);
    options
        .add_option_function<std::string>(
            "--sweep", [&sweep](const std::string& text) { sweep = text; },
            "Plots error against a /json/pointer, light (degrees) or distance")
        ->type_name("WHAT=A,B,C");
    options.add_flag("--no-cache", no_cache, "Neither reads nor keeps a cached reference");
}

}  // namespace pellucid
