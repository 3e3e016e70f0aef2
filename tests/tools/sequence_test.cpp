#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include "tests/support/catch.h"

#include "core/io/file.h"
#include "core/parameters/keyframes.h"
#include "tests/support/command.h"
#include "tests/support/files.h"

namespace pellucid {
namespace {

using Catch::Contains;
using Json = nlohmann::json;

TEST_CASE("keyframes interpolate between their keys and hold beyond them", "[keyframes]") {
    const auto [interpolation, frame, expected] = GENERATE(table<std::string, double, double>({
        {"linear", -5, 10},
        {"linear", 3, 12},
        {"linear", 6, 18},
        {"linear", 9, 3},
        {"linear", 99, -2},
        {"smooth", 3, 11.25},  // 10 + 8 (3 / 16 - 2 / 64)
        {"step", 5.9, 10},
        {"step", 6, 18},
    }));
    const Node node = Node::parse(
        fmt::format(
            R"({{"a": [0, {{"keyframes": [[2, 10], [6, 18], [10, -2]], "interpolation": "{0}"}}],
                        "b": {{"keyframes": [[2, [0, 10]], [6, [0, 18]], [10, [0, -2]]], "interpolation": "{0}"}}}})",
            interpolation),
        "test.json");
    settle_keyframes(node, frame);
    CHECK(node["a"].items()[1].number() == Approx(expected));
    CHECK(node["b"].dump() == node["a"].dump());
}

/// A bare sky whose radiance is a tenth of the frame, and whose sample count rises unevenly.
struct Dawn {
    testing::ScratchFolder folder;
    std::string scene = folder.write("dawn.json", R"({
      "units": "mm", "film": {"width": 2, "height": 2},
      "render": {"spp": {"keyframes": [[1, 2], [4, 4]]}},
      "camera": {"type": "perspective", "position": [0, 0, 9], "look_at": [0, 0, 0]},
      "lights": [{"type": "environment", "radiance": {"keyframes": [[1, 0.1], [4, 0.4]]}}]})");

    [[nodiscard]] testing::Outcome render(const std::string& output,
                                          const std::string& more) const {
        return testing::run_pellucid(
            fmt::format("render {} -o '{}' --json {}", scene, (folder / output).string(), more));
    }
    [[nodiscard]] auto file_count() const {
        return std::distance(std::filesystem::directory_iterator(folder / ""), {});
    }
};

TEST_CASE_METHOD(Dawn, "render --frames writes each frame as a render of it would", "[keyframes]") {
    const Json frames = Json::parse(render("all.exr", "--frames").output)["frames"];
    REQUIRE(frames.size() == 4);
    for (int i = 0; i < 4; ++i) {
        CHECK(frames[i]["mean"][0].get<double>() == Approx(0.1 * (i + 1)));
        CHECK(frames[i]["spp"] == std::array{2, 3, 3, 4}[i]);
    }
    CHECK(Json::parse(render("first.exr", "").output)["mean"] == frames[0]["mean"]);
    CHECK(render("third.exr", "--frame 3").status == 0);
    CHECK((read_file(folder / "third.exr") == read_file(folder / "all.0003.exr")));

    CHECK(Json::parse(render("f##_a.png", "--frames 02-7:4").output)["frames"].size() == 2);
    CHECK(std::filesystem::exists(folder / "f06_a.png"));
}

TEST_CASE_METHOD(Dawn, "a fault in any frame stops a sequence before it starts", "[keyframes]") {
    const std::string keys = "--frames --set /lights/0/radiance/keyframes=";
    const auto [options, message] = GENERATE_COPY(table<std::string, std::string>({
        {"--frames", "a.0004.exr"},
        {"--frames 3-1", "as in 1-24"},
        {"--frames 1-x", "as in 1-24"},
        {"--frames 0-999999", "limits"},
        {"--frames --frame 2", "excludes"},
        {keys + "[[1,1],[2,-1],[3,1]]", "frame 2: "},
        {keys + "[[2,1],[1,1]]", "keyframes/1: list the keys by rising frame"},
        {keys + "[[1,1],[2,[1,1,1]]]", "as many numbers"},
        {"--frames --set /lights=[] --set /render/spp=1", "nothing in it has"},
    }));
    std::filesystem::create_directory(folder / "a.0004.exr");
    const testing::Outcome outcome = render("a.exr", options);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, Contains(message));
    CHECK(file_count() == 2);
}

}  // namespace
}  // namespace pellucid
