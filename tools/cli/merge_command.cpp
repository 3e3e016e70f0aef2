#include "tools/cli/shared_options.h"
#include "tools/merge.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    struct Arguments {
        std::vector<std::string> parts;
        std::filesystem::path output;
        bool keeps_sums = true;
    };
    const auto given = std::make_shared<Arguments>();
    options.add_option("parts", given->parts, "What `render --part` wrote, in any order")
        ->required();
    add_output(options, given->output, "An .exr or .png file")->required();
    add_picture_only(options, given->keeps_sums);
    return [given](const Audience& audience) {
        return merge({given->parts.begin(), given->parts.end()}, given->output, given->keeps_sums,
                     audience);
    };
}

const CommandRegistration registration{{"merge", "Combines the parts of a render", declare}};

}  // namespace
}  // namespace pellucid
