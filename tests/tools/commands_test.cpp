#include <ImfChannelList.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStringAttribute.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "core/io/image_file.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/scenes.h"

namespace pellucid {
namespace {

using Catch::Contains;
using Json = nlohmann::json;
using testing::Outcome;
using testing::run_pellucid;

/// A ball of skin under a lamp, in a folder of its own.
struct Project {
    testing::ScratchFolder folder;
    std::string scene = folder.write(
        "ball.json",
        testing::TestScene{
            .material = R"({"type": "random_walk", "medium": "skin1", "roughness": 0.4})",
            .shapes = R"([{"type": "sphere", "radius": 6, "material": "subject"}])",
            .lights = R"([{"type": "distant", "direction": [1, 0, -1], "angle": 40},
                                         {"type": "environment", "radiance": 0.2}])",
            .camera =
                R"({"type": "orthographic", "position": [0, 0, 10], "look_at": [0, 0, 0], "height": 13})",
            .side = 24,
            .spp = 32}
            .json());

    [[nodiscard]] Outcome run(const std::string& command, const std::string& output,
                              const std::string& more = "") const {
        return run_pellucid(
            fmt::format("{} {} -o {} {}", command, scene, (folder / output).string(), more));
    }
    [[nodiscard]] Json json(const std::string& command, const std::string& output,
                            const std::string& more = "") const {
        const Outcome outcome = run(command, output, more + " --json");
        INFO(outcome.errors);
        REQUIRE(outcome.status == 0);
        return Json::parse(outcome.output);
    }
};

TEST_CASE_METHOD(Project, "render writes an EXR that says how it was made", "[commands]") {
    const Json report = json("render", "a.exr", "--spp 20 --seed 7 --set /film/width=30");
    CHECK(report["spp"] == 20);
    CHECK(report["lost_paths"] == 0);
    CHECK(report["standard_error"][0] > 0);
    CHECK(average(read_image(folder / "a.exr", Encoding::linear))[1] ==
          Approx(report["mean"][1].get<double>()));

    const Imf::InputFile file((folder / "a.exr").c_str());
    for (const char* name : {"R", "variance.G", "albedo.B", "normal.X", "Z"}) {
        CHECK(file.header().channels()[name].type == Imf::FLOAT);
    }
    const auto attribute = [&](const char* name) {
        return file.header().typedAttribute<Imf::StringAttribute>(name).value();
    };
    CHECK(attribute("pellucid.seed") == "7");
    CHECK(attribute("pellucid.spp") == "20");
    CHECK_THAT(run_pellucid("--version").output, Contains(attribute("pellucid.version")));

    // The resolved scene alone gives the same file again.
    CHECK(Json::parse(attribute("pellucid.scene"))["film"]["filter"] == "box");
    scene = folder.write("resolved.json", attribute("pellucid.scene"));
    CHECK(run("render", "b.exr").status == 0);
    CHECK((read_file(folder / "a.exr") == read_file(folder / "b.exr")));
}

TEST_CASE_METHOD(Project, "a seed gives the same bits on any number of threads", "[commands]") {
    const std::string options = fmt::format("--spp 100 --set /materials/subject/type={} ",
                                            GENERATE("random_walk", "gaussians"));
    const auto bytes = [&](const std::string& more) {
        REQUIRE(run("render", "a.exr", options + more).status == 0);
        return read_file(folder / "a.exr");
    };
    CHECK((bytes("--threads 1") == bytes("--threads 5")));
    CHECK(json("render", "a.exr", "--seed 1")["mean"] !=
          json("render", "a.exr", "--seed 2")["mean"]);
}

TEST_CASE_METHOD(Project, "a render against the clock equals one of as many samples",
                 "[commands]") {
    const Json timed = json("render", "a.exr", "--time 0.3");
    const Json counted = json("render", "b.exr", "--spp " + timed["spp"].dump());
    CHECK(timed["mean"][0].get<double>() == Approx(counted["mean"][0].get<double>()).epsilon(1e-6));
}

TEST_CASE_METHOD(Project, "a PNG takes the exposure", "[commands]") {
    REQUIRE(run("render", "a.png", "--exposure 1").status == 0);
    CHECK(read_image(folder / "a.png", Encoding::srgb).at(0, 0)[0] == Approx(0.4).margin(0.004));
}

TEST_CASE_METHOD(Project, "compare writes the report that it prints, and its pictures",
                 "[commands]") {
    const Json report = json("compare", "new/out",
                             R"(--material subject --with dipole,lambert,../mine )"
                             R"(--set '/materials/..~1mine={"type": "wrap", "albedo": 0.9}')");
    CHECK(report == Json::parse(read_file(folder / "new/out/report.json")));
    REQUIRE(report["candidates"].size() == 3);
    CHECK(report["candidates"][2]["type"] == "wrap");
    CHECK(report["candidates"][0]["error"] < report["candidates"][2]["error"]);
    for (const Json& item :
         {report["reference"], report["candidates"][0], report["candidates"][2]}) {
        CHECK(read_image(folder / "new/out" / item["file"].get<std::string>(), Encoding::linear)
                  .width == 24);
    }
    CHECK(read_image(folder / "new/out/sheet.png", Encoding::srgb).width > 4 * 24);
}

TEST_CASE_METHOD(Project, "the reference scores no error against itself", "[commands]") {
    const Json report =
        json("compare", "out",
             "--material subject --with random_walk --set /film/width=200 --set /film/height=200 "
             "--spp 16 --set /camera/height=8 --set /lights/0/irradiance=0");
    CHECK(report["candidates"][0]["error"] < report["reference"]["noise"].get<double>() / 4);
    CHECK(report["candidates"][0]["noise"] != report["reference"]["noise"]);
}

TEST_CASE_METHOD(Project, "compare's error is the difference that was put in", "[commands]") {
    // In a furnace a convex matt ball shows its albedo, so the error is (0.6 - 0.5) / 0.5.
    const Json report = json(
        "compare", "out",
        R"(--material subject --with pale --spp 2048 --set '/lights=[{"type": "environment", "radiance": 1}]' )"
        R"(--set '/materials={"subject": {"type": "diffuse", "color": 0.5}, "pale": {"type": "lambert", "ior": 1, "albedo": 0.6}}')");
    CHECK(report["candidates"][0]["error"].get<double>() == Approx(0.2).margin(0.005));
}

TEST_CASE_METHOD(Project, "bad input exits with 2, says why, and touches no output", "[commands]") {
    const auto [command, output, options,
                message] = GENERATE(table<std::string, std::string, std::string, std::string>({
        {"render", "old.exr", "--set /materials/subject/rughness=1",
         "ball.json: /materials/subject/rughness: "},
        {"render", "old.exr", "--spp 0", "/render/spp"},
        {"render", "old.exr", "--spp 4 --time 1", "excludes"},
        {"render", "old.exr", "--set width=3", "/json/pointer=VALUE"},
        {"render", "old.exr", "--set /lights/7/angle=3", "out of range"},
        {"render", "old.exr", R"(--set '/lights/1={"type": "environment", "file": "old.exr"}')",
         "the scene reads this file"},
        {"render", "new.tiff", "", ".exr or .png"},
        {"render", "new/a.exr", "", "there is no folder"},
        {"compare", "new", "--material subjet --with wrap", "did you mean \"subject\""},
        {"compare", "new", "--material subject --with wrap,dipol", "did you mean \"dipole\""},
        {"compare", "new", "--material subject --with wrap --spp 1", "at least 2"},
        {"compare", "new", "--material subject --with dipole --set /shapes=[]", "fills no pixel"},
        {"compare", "new", "--material subject --with dipole --set /lights=[]", "no light"},
        {"compare", "new",
         R"(--material subject --with wrap --set '/materials/wrap={"type": "diffuse"}')",
         "rename the material"},
        {"compare", "old.exr", "--material subject --with dipole", "no folder"},
    }));
    CAPTURE(options);
    const std::string old = encode_exr(2, 1, {{"Y", {1, 2}}}, {});
    const std::filesystem::path old_file = folder.write("old.exr", old);
    const Outcome outcome = run(command, output, options);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, Contains(message));
    CHECK(outcome.output.empty());
    CHECK((read_file(old_file) == old));
    CHECK(std::distance(std::filesystem::directory_iterator(folder / ""), {}) == 2);
}

TEST_CASE_METHOD(Project, "check describes a scene, a mesh and an image", "[commands]") {
    const auto check = [](const std::string& file) {
        return Json::parse(run_pellucid("check --json " + file).output);
    };
    CHECK(check(scene)["shapes"] == 1);
    const Json mesh =
        check(folder.write("a.OBJ", "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3 4\n"));
    CHECK(mesh["triangles"] == 2);
    CHECK(mesh["area"] == 6);
    CHECK(mesh["boundary_edges"] == 4);
    CHECK(mesh["bounds"] == Json{{0, 0, 0}, {2, 3, 0}});
    CHECK(check(folder.write("a.png", encode_png(Image(3, 2))))["width"] == 3);
}

TEST_CASE("list names each material's kind, and the manual's reference page is current",
          "[commands]") {
    std::map<std::string, std::string> kinds;
    const Json listing = Json::parse(run_pellucid("list --json").output);
    for (const Json& material : listing["materials"]) {
        kinds[material["type"]] = material["kind"];
    }
    CHECK(kinds["random_walk"] == "physical");
    CHECK(kinds["dipole"] == "diffusion");
    CHECK(kinds["wrap"] == "fake");
    INFO("run: build/pellucid list --parameters > docs/reference.md");
    CHECK((run_pellucid("list --parameters").output ==
           read_file(testing::source_folder() / "docs/reference.md")));
}

TEST_CASE_METHOD(Project, "the README's scene and the examples load", "[commands]") {
    const std::string readme = read_file(testing::source_folder() / "README.md");
    const std::size_t start = readme.find("```json") + 7;
    scene = folder.write("readme.json", readme.substr(start, readme.find("```", start) - start));
    CHECK(json("render", "a.png", "--spp 1 --set /film/width=16 --set /film/height=16")["mean"][0] >
          0);
    for (const auto& entry :
         std::filesystem::directory_iterator(testing::source_folder() / "scenes/examples")) {
        CHECK(run_pellucid(fmt::format("check '{}'", entry.path().string())).status == 0);
    }
}

}  // namespace
}  // namespace pellucid
