#include "tools/cli/shared_options.h"
#include "tools/merge.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    struct Arguments {
        std::vector<std::string> parts;
        std::filesystem::path output;
        bool keeps_sums = true;
        ToneChange tone;
    };
    const auto given = std::make_shared<Arguments>();
    options.add_option("parts", given->parts, "What `render --part` wrote, in any order")
        ->required();
    add_output(options, given->output, "An .exr or .png file")->required();
    options.add_option("--exposure", given->tone.exposure, "Brightens a PNG. Default: the scene's")
        ->type_name("STOPS");
    options
        .add_option_function<std::string>(
            "--tone",
            [given](const std::string& name) {
                given->tone.curve = name == "linear" ? ToneCurve::linear : ToneCurve::filmic;
            },
            "A PNG's tone curve. Default: the scene's")
        ->check(CLI::IsMember({"filmic", "linear"}));
    add_picture_only(options, given->keeps_sums);
    return [given](const Audience& audience) {
        return merge({given->parts.begin(), given->parts.end()}, given->output, given->keeps_sums,
                     audience, given->tone);
    };
}

const CommandRegistration registration{{"merge", "Combines the parts of a render", declare}};

}  // namespace
}  // namespace pellucid
