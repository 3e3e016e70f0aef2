#include "tools/cli/command.h"
#include "tools/list.h"
#include "tools/schema.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    const auto with_parameters = std::make_shared<bool>();
    const auto as_schema = std::make_shared<bool>();
    options.add_flag("--parameters", *with_parameters, "Gives every parameter, as Markdown");
    options.add_flag("--schema", *as_schema, "Gives the JSON Schema of a scene")
        ->excludes("--parameters");
    return [=](const Audience& /*audience*/) {
        if (*as_schema) {
            const std::string schema = scene_schema();
            return Report{schema + "\n", schema};
        }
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
