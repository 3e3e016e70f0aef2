#include "tools/cli/command.h"
#include "tools/profile/profile.h"

namespace pellucid {
namespace {

Action declare(CLI::App& options) {
    const auto request = std::make_shared<ProfileRequest>();
    options
        .add_option("medium", request->medium,
                    "A preset, or the JSON of a medium or material, or a .json file that holds it")
        ->required();
    add_output(options, request->folder, "A folder for the results")->required();
    add_number(options, "--ior", request->ior, "Default: the preset's, or 1.4");
    add_number(options, "--roughness", request->roughness, "Of the boundary. Default: 0", true);
    options
        .add_option("--thickness", request->thickness, "Of a slab, in mm. Default: a half-space")
        ->check(CLI::Range(1e-4, 1e6));
    options
        .add_option("--walks", request->walks, "For each channel. Default: a few seconds' worth")
        ->check(CLI::Range(std::int64_t{1024}, std::int64_t{1} << 36));
    options.add_option("--seed", request->seed, "Picks the random numbers")
        ->check(CLI::Range(std::int64_t{0}, std::int64_t{1} << 52));
    options.add_option("--gaussians", request->gaussian_count, "How many to fit. Default: 6")
        ->check(CLI::Range(1, 16));
    options.add_option("--edges", request->edges, "The radii between annuli, in mm")
        ->delimiter(',')
        ->allow_extra_args(false);
    return [request](const Audience& audience) { return profile(*request, audience); };
}

const CommandRegistration registration{
    {"profile", "Measures how far light spreads in a medium, and fits models to that", declare}};

}  // namespace
}  // namespace pellucid
