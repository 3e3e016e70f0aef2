#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "core/threads.h"
#include "tools/check.h"
#include "tools/cli/progress_bar.h"
#include "tools/compare.h"
#include "tools/list.h"
#include "tools/sequence.h"

namespace pellucid {
namespace {

constexpr int bad_input = 2;

/// What the options say.
struct Arguments {
    SceneRequest request;
    Comparison comparison;
    std::string output;
    std::optional<std::string> frames;
    int threads = 0;
    bool as_json = false;
    bool with_parameters = false;
};

/// An option that stands for a --set.
CLI::Option* add_shorthand(CLI::App& command, SceneRequest& request, const std::string& name,
                           const std::string& pointer, const std::string& text) {
    return command.add_option_function<std::string>(
        name,
        [&request, pointer](const std::string& value) {
            request.overrides.push_back(pointer + "=" + value);
        },
        text);
}

void add_scene_options(CLI::App& command, Arguments& arguments, const std::string& what) {
    SceneRequest& request = arguments.request;
    command
        .add_option_function<std::string>(
            "file", [&](const std::string& file) { request.file = file; }, what)
        ->required();
    command.add_option("--set", request.overrides, "Overrides a value of the scene")
        ->type_name("/json/pointer=VALUE")
        ->allow_extra_args(false);
    add_shorthand(command, request, "--frame", "/frame", "When keyframes are read")->type_name("N");
    command.add_option("--threads", arguments.threads, "Default: one for each core")
        ->check(CLI::Range(1, 4096));
}

void add_render_options(CLI::App& command, Arguments& arguments, const std::string& output) {
    add_scene_options(command, arguments, "The scene");
    SceneRequest& request = arguments.request;
    command.add_option("-o,--output", arguments.output, output)->required();
    const auto shorthand = [&](const char* name, const char* pointer, const char* text) {
        return add_shorthand(command, request, name, pointer, text);
    };
    CLI::Option* spp = shorthand("--spp", "/render/spp", "Samples per pixel")->type_name("N");
    shorthand("--seed", "/render/seed", "Picks the random numbers")->type_name("N");
    shorthand("--exposure", "/film/exposure", "Brightens a PNG")->type_name("STOPS");
    shorthand("--tone", "/film/tone", "A PNG's tone curve")->type_name("filmic|linear");
    command
        .add_option_function<double>(
            "--time",
            [&](double seconds) {
                if (!(seconds > 0 && seconds < 1e9)) {
                    throw CLI::ValidationError("--time", "expected a number of seconds above 0");
                }
                request.seconds = seconds;
            },
            "Renders each picture for this long")
        ->type_name("SECONDS")
        ->excludes(spp);
}

void declare_commands(CLI::App& app, Arguments& arguments) {
    app.set_version_flag("--version", "pellucid " + version());
    app.require_subcommand(0, 1);

    CLI::App& render = *app.add_subcommand("render", "Renders a scene");
    add_render_options(render, arguments, "An .exr or .png file");
    render
        .add_option("--candidate", arguments.request.candidate,
                    "Renders one of the scene's candidates instead")
        ->type_name("NAME");
    render
        .add_option_function<std::string>(
            "--frames", [&](const std::string& frames) { arguments.frames = frames; },
            "Writes a sequence. Default: from the first key to the last")
        ->type_name("[FIRST-LAST[:STEP]]")
        ->expected(0, 1)
        ->excludes("--frame");

    CLI::App& compare = *app.add_subcommand("compare", "Scores models of a material against it");
    add_render_options(compare, arguments, "A folder for the results");
    Comparison& comparison = arguments.comparison;
    compare.add_option("--material", comparison.material,
                       "The material to replace. Default: the scene's own choice");
    compare
        .add_option("--with", comparison.candidates,
                    "Models, the scene's candidates or other materials, or all")
        ->delimiter(',')
        ->allow_extra_args(false);
    compare.add_option("--reference", comparison.reference_type, "A model to take as the truth");

    add_scene_options(*app.add_subcommand("check", "Loads a file and says what it holds"),
                      arguments, "A scene, mesh or image");
    CLI::App& list = *app.add_subcommand("list", "Lists materials, media, shapes and lights");
    list.add_flag("--parameters", arguments.with_parameters, "Gives every parameter, as Markdown");

    for (CLI::App* command : app.get_subcommands([](CLI::App* /*any*/) { return true; })) {
        command->add_flag("--json", arguments.as_json, "Prints the result as one JSON object");
    }
    app.add_flag("--json", arguments.as_json)->group("");  // Also before the command.
}

Report run_command(const std::string& command, Arguments& arguments) {
    ProgressBar bar;
    const Audience audience{
        [](const std::string& line) { fmt::print(stderr, "{}\n", line); },
        [&](const std::string& label, double share) { bar.show(label, share); }};
    if (command == "render") {
        return arguments.frames ? render_sequence(arguments.request, *arguments.frames,
                                                  arguments.output, audience)
                                : render_to_file(arguments.request, arguments.output, audience);
    }
    if (command == "compare") {
        arguments.comparison.folder = arguments.output;
        return compare(arguments.request, arguments.comparison, audience);
    }
    if (command == "check") {
        return check(arguments.request, audience);
    }
    Report report = list();
    if (arguments.with_parameters) {
        report.text = reference_page();
    }
    return report;
}

int run(int argc, char** argv) {
    CLI::App app("Renders translucent materials, and scores their fakes against the truth.",
                 "pellucid");
    Arguments arguments;
    declare_commands(app, arguments);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : bad_input;
    }
    if (app.get_subcommands().empty()) {
        fmt::print(stderr, "{}", app.help());
        return bad_input;
    }
    run_on_threads(arguments.threads, [&] {
        const Report report = run_command(app.get_subcommands().front()->get_name(), arguments);
        fmt::print("{}", arguments.as_json ? report.json + "\n" : report.text);
    });
    return 0;
}

}  // namespace
}  // namespace pellucid

int main(int argc, char** argv) {
    try {
        return pellucid::run(argc, argv);
    } catch (const pellucid::InputError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return pellucid::bad_input;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "pellucid failed: %s\n", error.what());
        return 1;
    }
}
