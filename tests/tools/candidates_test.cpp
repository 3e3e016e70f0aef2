#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include "tests/support/catch.h"

#include "tests/support/command.h"
#include "tests/support/files.h"

namespace pellucid {
namespace {

using Catch::Contains;
using Json = nlohmann::json;

/// In a furnace, a wall of albedo 0.8 fills the view. A sheet of 0.5 lies on its left half, and a
/// pane with no gloss covers the top half of both.
struct Rivals {
    testing::ScratchFolder folder;
    std::string scene = folder.write("rivals.json", R"({
      "units": "mm", "film": {"width": 8, "height": 8}, "render": {"spp": 16},
      "camera": {"type": "orthographic", "position": [0, 0, 9], "look_at": [0, 0, 0], "height": 8},
      "lights": [{"type": "environment", "radiance": 1}],
      "materials": {"grey": {"type": "diffuse", "color": 0.5}, "pale": {"type": "diffuse"},
                    "pane": {"type": "glass", "ior": 1}},
      "shapes": [
        {"type": "rectangle", "size": 20, "material": "pale"},
        {"name": "sheet", "type": "rectangle", "size": 20, "material": "grey",
         "transform": [{"translate": [-10, 0, 0.001]}]},
        {"type": "box", "size": [20, 20, 1], "material": "pane",
         "transform": [{"translate": [0, 10, 2]}]}],
      "compare": {"material": "grey", "candidates": {
        "swapped": {"materials": {"grey": {"type": "diffuse", "color": 0.6}}},
        "dropped": {"shapes": {"sheet": null}},
        "centred": {"materials": {"dark": {"type": "lambert", "ior": 1, "albedo": 0.25}},
                    "shapes": {"sheet": {"material": "dark", "transform": [{"translate": [0, 0, 1]}]}}},
        "added": {"shapes": {"veil": {"type": "rectangle", "size": 20, "material": "pale",
                                      "transform": [{"translate": [0, 0, 5]}]}}}}}})");

    [[nodiscard]] testing::Outcome run(const std::string& command, const std::string& more) const {
        return testing::run_pellucid(fmt::format("{} {} -o {} --json {}", command, scene,
                                                 (folder / "out.exr").string(), more));
    }
};

TEST_CASE_METHOD(Rivals, "compare scores a scene's own candidates without being told of them",
                 "[candidates]") {
    const Json report = Json::parse(run("compare", "--spp 256").output);
    CHECK(report["pixels"] == 32);  // Half of them are behind the pane.
    const std::array biases{0.2, 0.6, -0.5, 0.6};
    REQUIRE(report["candidates"].size() == biases.size());
    for (std::size_t i = 0; i < biases.size(); ++i) {
        CHECK(report["candidates"][i]["bias"][0].get<double>() == Approx(biases[i]).margin(0.01));
    }
    CHECK(report["candidates"][2]["type"] == "lambert");

    const Json wider =
        Json::parse(run("compare", R"(--with dropped --set '/compare/over=["pale"]')").output);
    CHECK(wider["pixels"] == 64);
    CHECK(wider["candidates"].size() == 1);
}

TEST_CASE_METHOD(Rivals, "render can show one candidate", "[candidates]") {
    CHECK(Json::parse(run("render", "--candidate dropped").output)["mean"][0].get<double>() ==
          Approx(0.8).margin(0.005));
}

TEST_CASE_METHOD(Rivals, "a fault in a candidate is found even by render", "[candidates]") {
    const auto [options, message] = GENERATE(table<std::string, std::string>({
        {"--set /compare/material=gray", R"(did you mean "grey")"},
        {"--set /compare/candidates/dropped/shapes/shet=null", R"(did you mean "sheet")"},
        {"--set /compare/candidates/centred/shapes/sheet/sise=1", R"(did you mean "size")"},
        {"--set /compare/candidates/swapped/materials/grey/color=2",
         "swapped/materials/grey/color"},
        {"--set /compare/candidates/swapped/lights=1", R"(no parameter "lights")"},
        {"--set /shapes/0/name=sheet", "an earlier shape has this name"},
        {"--candidate droped", R"(did you mean "dropped")"},
    }));
    const testing::Outcome outcome = run("render", options);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, Contains(message));
}

}  // namespace
}  // namespace pellucid
