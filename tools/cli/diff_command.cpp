#include "tools/cli/command.h"
#include "tools/compare/diff.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    const auto request = std::make_shared<DiffRequest>();
    options.add_option("reference", request->reference, "The image that is right")->required();
    options.add_option("test", request->test, "The image to score")->required();
    add_output(options, request->map, "A map of the errors, .png or .exr");
    add_number(options, "--max-error", request->max_error,
               "Fails if the RMSE over the reference's mean is above this", true);
    add_number(options, "--ppd", request->pixels_per_degree,
               "Pixels per degree of FLIP's viewer. Default: 67.02");
    return [request](const Audience& audience) { return diff(*request, audience); };
}

const CommandRegistration registration{{"diff", "Scores one image against another", declare}};

}  // namespace
}  // namespace pellucid
