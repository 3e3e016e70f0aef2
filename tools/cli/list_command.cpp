#include "tools/cli/command.h"
#include "tools/list.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    const auto with_parameters = std::make_shared<bool>();
    options.add_flag("--parameters", *with_parameters, "Gives every parameter, as Markdown");
    return [with_parameters](const Audience& /*audience*/) {
        Report report = list();
        if (*with_parameters) {
            report.text = reference_page();
        }
        return report;
    };
}

const CommandRegistration registration{
    {"list", "Lists materials, media, shapes and lights", declare}};

}  // namespace
}  // namespace pellucid
