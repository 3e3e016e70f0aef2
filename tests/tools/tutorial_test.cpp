#include <fmt/core.h>

#include "tests/support/catch.h"

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "core/io/image_file.h"
#include "tests/support/command.h"
#include "tests/support/files.h"

namespace pellucid {
namespace {

using Json = nlohmann::json;

/// Stands in for the program, and only makes its work smaller.
constexpr std::string_view small_program = R"(
pellucid() {
    local small=(--set /film/width=24 --set /film/height=24)
    case $1 in
    render | compare) "$program" "$@" "${small[@]}" --set /render/spp=64 ;;
    fit) "$program" "$@" "${small[@]}" --set /render/spp=64 --pictures 12 --paths 4000 ;;
    export) "$program" "$@" $([[ $* == *--bake* ]] && echo --size 32) ;;
    *) "$program" "$@" ;;
    esac
}
)";

std::string commands_in(const std::string& page) {
    constexpr std::string_view opening = "```sh\n";
    std::string commands;
    for (auto at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
        at += opening.size();
        commands += page.substr(at, page.find("```", at) - at);
    }
    return commands;
}

double error_of(const Json& report, const std::string& name) {
    const Json& candidates = report["candidates"];
    const auto found =
        std::ranges::find_if(candidates, [&](const Json& entry) { return entry["name"] == name; });
    REQUIRE(found != candidates.end());
    return (*found)["error"];
}

TEST_CASE("the tutorial's commands lead from a glTF to a better, exported profile", "[tutorial]") {
    const testing::ScratchFolder folder;
    const auto script = folder.write(
        "tutorial.sh",
        fmt::format(
            "set -e\ncd '{}'\nexport XDG_CACHE_HOME=$PWD/cache\nrepo='{}'\nprogram='{}'\n{}{}",
            (folder / "").string(), testing::source_folder().string(), testing::program_path(),
            small_program, commands_in(read_file(testing::source_folder() / "docs/tutorial.md"))));
    const int status = std::system(
        fmt::format("bash '{}' >'{}' 2>&1", script.string(), (folder / "log").string()).c_str());
    INFO(read_file(folder / "log"));
    REQUIRE(status == 0);

    const Json after = Json::parse(read_file(folder / "after/report.json"));
    CHECK(error_of(after, "fitted") < error_of(after, "engine"));

    const Json fitted = Json::parse(read_file(folder / "skin.json"));
    const Json fields = Json::parse(read_file(folder / "unity/hdrp.json"))["fields"];
    CHECK(fields["scatteringDistance"][1].get<double>() *
              fields["scatteringDistanceMultiplier"].get<double>() ==
          Approx(fitted["d"][1].get<double>()).epsilon(0.005));
    // The ears have the lower half of the UVs, and are at most 3 mm thick.
    const Image thickness = read_image(folder / "unity/thickness.exr", Encoding::linear);
    CHECK(thickness.at(1, 24)[0] < 3.1);
    CHECK(thickness.at(8, 8)[0] > 10);
    CHECK_THAT(read_file(folder / "shaders/pellucid.glsl"),
               Catch::Contains("pellucid_screen_burley"));
}

}  // namespace
}  // namespace pellucid
