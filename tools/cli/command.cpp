#include "tools/cli/command.h"

namespace pellucid {
namespace {

/// An option that stands for a --set.
CLI::Option* add_shorthand(CLI::App& options, SceneRequest& request, const std::string& name,
                           const std::string& pointer, const std::string& text) {
    return options.add_option_function<std::string>(
        name,
        [&request, pointer](const std::string& value) {
            request.overrides.push_back(pointer + "=" + value);
        },
        text);
}

}  // namespace

std::vector<Command>& commands() {
    static std::vector<Command> all;
    return all;
}

void SharedOptions::add_to(CLI::App& options) {
    options.add_option("--threads", threads, "Default: one for each core")
        ->check(CLI::Range(1, 4096));
    options.add_flag("--json", as_json, "Prints the result as one JSON object");
    options.add_option("--plugin", plugins, "A shared library that adds material types")
        ->type_name("FILE")
        ->allow_extra_args(false);
}

void add_scene_options(CLI::App& options, SceneRequest& request, const std::string& what) {
    options
        .add_option_function<std::string>(
            "file", [&](const std::string& file) { request.file = file; }, what)
        ->required();
    options.add_option("--set", request.overrides, "Overrides a value of the scene")
        ->type_name("/json/pointer=VALUE")
        ->allow_extra_args(false);
    add_shorthand(options, request, "--frame", "/frame", "When keyframes are read")->type_name("N");
}

void add_render_options(CLI::App& options, SceneRequest& request) {
    const auto shorthand = [&](const char* name, const char* pointer, const char* text) {
        return add_shorthand(options, request, name, pointer, text);
    };
    CLI::Option* spp = shorthand("--spp", "/render/spp", "Samples per pixel")->type_name("N");
    shorthand("--seed", "/render/seed", "Picks the random numbers")->type_name("N");
    shorthand("--exposure", "/film/exposure", "Brightens a PNG")->type_name("STOPS");
    shorthand("--tone", "/film/tone", "A PNG's tone curve")->type_name("filmic|linear");
    add_number(options, "--time", request.seconds, "Renders each picture for this long")
        ->type_name("SECONDS")
        ->excludes(spp);
}

CLI::Option* add_output(CLI::App& options, std::filesystem::path& output, const std::string& what) {
    return options.add_option_function<std::string>(
        "-o,--output", [&](const std::string& path) { output = path; }, what);
}

CLI::Option* add_number(CLI::App& options, const std::string& name, std::optional<double>& number,
                        const std::string& text, bool may_be_zero) {
    return options.add_option_function<double>(
        name,
        [&number, name, may_be_zero](double value) {
            if (!(value < 1e9 && (value > 0 || (value == 0 && may_be_zero)))) {
                throw CLI::ValidationError(name, may_be_zero
                                                     ? "expected a number from 0 to 1e9"
                                                     : "expected a number above 0 and below 1e9");
            }
            number = value;
        },
        text);
}

}  // namespace pellucid
