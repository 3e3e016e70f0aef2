#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/pictures.h"
#include "tests/support/scenes.h"

namespace pellucid {
namespace {

using Catch::Contains;
using Json = nlohmann::json;
using testing::Outcome;

/// A matt wall of albedo 0.5 under a sun straight above it, which gives it a radiance of 1.
struct SunlitWall {
    testing::ScratchFolder folder;
    std::string scene = folder.write(
        "wall.json",
        testing::TestScene{
            .material = R"({"type": "diffuse", "color": 0.5})",
            .lights = R"([{"type": "distant", "direction": [0, 0, -1], "irradiance": 6.2831853,
                           "angle": 0}])",
            .spp = 16}
            .json());

    [[nodiscard]] std::string frame(const std::string& name, float radiance, int width = 8) const {
        return folder.write(name, testing::grey_exr(width, 8, [=](int, int) { return radiance; }));
    }
    [[nodiscard]] Outcome run(const std::string& more) const {
        return testing::run_pellucid(fmt::format(
            R"(compare {} --material subject --json -o {} --set '/materials/pale={{"type": "diffuse", "color": 0.6}}' {})",
            scene, (folder / "out").string(), more));
    }
    [[nodiscard]] Json json(const std::string& more) const {
        const Outcome outcome = run(more);
        INFO(outcome.errors);
        REQUIRE(outcome.status == 0);
        return Json::parse(outcome.output);
    }
};

TEST_CASE_METHOD(SunlitWall, "frames are ranked beside models, and can fail a build", "[compare]") {
    const std::string near = "--image near=" + frame("near.exr", 1.03F);
    const Json candidates =
        json(fmt::format("--with pale {} --image twin={} --image bright={}", near,
                         frame("twin.exr", 1.03F), frame("pi.exr", pi)))["candidates"];
    REQUIRE(candidates.size() == 4);
    CHECK(candidates[0]["error"].get<double>() == Approx(0.2).margin(1e-4));
    CHECK(candidates[0]["rank"] == 3);
    CHECK(candidates[1]["regions"]["lit"]["error"].get<double>() == Approx(0.03).margin(1e-4));
    CHECK(candidates[1]["tied_with"] == Json::array({"twin"}));
    CHECK(candidates[1]["warnings"].empty());
    CHECK_THAT(candidates[3]["warnings"][0], Contains("about pi"));

    const Outcome diff = testing::run_pellucid(
        fmt::format("diff --json {0}/reference.exr {0}/pale.exr", (folder / "out").string()));
    CHECK(candidates[0]["flip"].get<double>() ==
          Approx(Json::parse(diff.output)["flip"].get<double>()));
    CHECK(candidates[0]["flip"] > candidates[1]["flip"]);

    CHECK(run(near + " --max-error 0.031").status == 0);
    const Outcome failed = run(near + " --max-error 0.029");
    CHECK(failed.status == 1);
    CHECK_THAT(failed.errors, Contains("near: the error is 0.03"));
    CHECK(Json::parse(failed.output) == Json::parse(read_file(folder / "out/report.json")));
}

TEST_CASE_METHOD(SunlitWall, "a sweep plots error against a parameter", "[compare]") {
    const Json report = json("--with pale --sweep /materials/pale/color=0.75,0.25,0.55");
    CHECK(report["sweep"]["steps"][2]["candidates"][0]["error"].get<double>() ==
          Approx(0.1).margin(1e-4));
    CHECK(report["candidates"][0]["error"].get<double>() == Approx(0.5).margin(1e-4));
    const std::string csv = read_file(folder / "out/sweep.csv");
    CHECK_THAT(csv, Contains("/materials/pale/color,name,type,error,") &&
                        Contains("\n0.55,pale,diffuse,0."));
    CHECK(std::ranges::count(csv, '\n') == 4);
    CHECK_THAT(read_file(folder / "out/index.html"),
               Contains(read_file(folder / "out/sweep.svg")) && Contains("step_3/index.html"));
    CHECK(std::filesystem::exists(folder / "out/step_3/index.html"));

    const Json colours =
        json("--with pale --sweep '/materials/pale/color=[0.5,0.5,1], [0,0.5,0.5]'");
    CHECK(colours["sweep"]["steps"][1]["candidates"][0]["bias"][0].get<double>() == Approx(-1));
}

TEST_CASE_METHOD(SunlitWall, "a sweep turns the light, or moves the camera", "[compare]") {
    const auto radiance = [](const Json& report, int step) {
        return report["sweep"]["steps"][step]["regions"]["lit"]["mean"].get<double>();
    };
    const Json turned = json("--with pale --set /lights/0/direction=[1,2,-1] --sweep light=0,60");
    CHECK(radiance(turned, 0) == Approx(1).margin(1e-4));
    CHECK(radiance(turned, 1) == Approx(0.5).margin(1e-4));
    const Json lamp = json(
        R"(--with pale --sweep light:1=60 --set /lights/0/irradiance=0 --set '/lights/-={"type": )"
        R"("spot", "position": [0, 0, 100], "direction": [0, 0, -1], "intensity": 62831.853}')");
    CHECK(radiance(lamp, 0) == Approx(0.5).margin(1e-3));

    // A square 10 mm wide fills the view from 5 mm, and a quarter of it from 10.
    const Json moved = json(
        R"(--with pale --sweep distance=5,10 --set '/camera={"type": "perspective", "position": )"
        R"([0, 0, 70], "look_at": [0, 0, 0], "fov": 90}' )"
        R"(--set '/shapes=[{"type": "rectangle", "size": 10, "material": "subject"}]')");
    CHECK(moved["sweep"]["steps"][0]["pixels"] == 64);
    CHECK(moved["sweep"]["steps"][1]["pixels"] == 16);
}

TEST_CASE_METHOD(SunlitWall, "a bad frame or sweep is refused before any output", "[compare]") {
    for (const auto& [options, message] : std::vector<std::pair<std::string, std::string>>{
             {"--image a=" + frame("wide.exr", 1, 9), "9 x 8 pixels, but that of the scene's film"},
             {"--image a=" + frame("nan.exr", std::nanf("")), "nan.exr: pixel (0, 0)"},
             {"--image " + frame("a.exr", 1), "NAME=FILE"},
             {"--with pale --image pale=" + frame("a.exr", 1), "choose a new name"},
             {"--with pale --sweep /materials/pale/color=0.5,2", "color=2: "},
             {"--with pale --sweep light=1,,2", "expected /json/pointer"},
             {"--with pale --sweep light:1=5", "no light 1"},
             {"--with pale --sweep distance=5", "/camera/height"},
             {"--with pale --noise 0", "above 0"}}) {
        CAPTURE(options);
        const Outcome outcome = run(options);
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.errors, Contains(message));
        CHECK(!std::filesystem::exists(folder / "out"));
    }
}

}  // namespace
}  // namespace pellucid
