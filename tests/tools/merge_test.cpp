#include "tools/merge.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "core/io/image_file.h"
#include "tests/support/command.h"
#include "tests/support/long_render.h"
#include "tools/checkpoint/checkpoint.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using testing::check_same_picture;

struct SplitProject {
    testing::ScratchFolder folder;
    SceneRequest request{folder / "ball.json"};
    fs::path merged = folder / "merged.exr";
    fs::path whole = folder / "whole.exr";

    void describe(const std::string& material, int spp, int side = 16) const {
        write_file(request.file, testing::side_lit_ball(material, spp, side).json());
    }
    /// Last part first.
    [[nodiscard]] std::vector<fs::path> render_parts(int count) const {
        std::vector<fs::path> files;
        for (int index = count - 1; index >= 0; --index) {
            files.push_back(folder / fmt::format("{}-of-{}.exr", index, count));
            render_to_file(request, files.back(), {}, {.part = {{index, count}}, .resumes = true});
        }
        return files;
    }
    [[nodiscard]] testing::Outcome run(const std::string& arguments) const {
        return testing::run_pellucid(arguments, "env -C " + (folder / "").string());
    }
};

TEST_CASE_METHOD(SplitProject, "parts merge to the whole picture", "[merge]") {
    const auto [material, spp, count] = GENERATE(table<std::string, int, int>({
        {testing::walked_skin, 70, 4},
        {testing::walked_skin, 70, 3},
        {testing::blurred_skin, 70, 4},
        {testing::gathered_skin, 70, 6},
        {testing::blurred_skin, 5, 1},
        {testing::blurred_skin, 3, 5},
        {R"({"type": "diffuse"})", 1, 2},
        {R"({"type": "diffuse"})", 50, 19},
        {R"({"type": "diffuse"})", 50, 32},
    }));
    CAPTURE(material, spp, count);
    describe(material, spp);
    const auto expected = nlohmann::json::parse(render_to_file(request, whole, {}).json);
    const auto report = nlohmann::json::parse(merge(render_parts(count), merged, true, {}).json);
    check_same_picture(merged, whole);
    CHECK((std::ranges::max(Checkpoint::read(merged).gathering().samples.pixels) > spp) ==
          (spp > 32));
    if (spp > 1) {
        CHECK(report["standard_error"][0].get<double>() ==
              Approx(expected["standard_error"][0].get<double>()).epsilon(1e-3));
    }
}

TEST_CASE_METHOD(SplitProject, "parts, and their merge, go on to more samples", "[merge]") {
    describe(testing::blurred_skin, 10);
    merge(render_parts(3), merged, true, {});
    request.overrides = {"/render/spp=60"};
    render_to_file(request, whole, {});
    render_to_file(request, merged, {}, {.resumes = true});
    check_same_picture(merged, whole);
    merge(render_parts(3), merged, true, {});
    check_same_picture(merged, whole);
}

TEST_CASE_METHOD(SplitProject, "a part of very many samples splits a pixel among tasks",
                 "[merge]") {
    describe(R"({"type": "diffuse"})", 180'001, 1);
    render_to_file(request, whole, {});
    merge(render_parts(2), merged, true, {});
    check_same_picture(merged, whole);
}

TEST_CASE_METHOD(SplitProject, "parts that shared their samples differently merge", "[merge]") {
    // Every sample is 1, so any miscount shows.
    write_file(request.file, testing::TestScene{.shapes = "[]", .spp = 40}.json());
    const std::vector<fs::path> files = render_parts(3);
    Checkpoint part = Checkpoint::read(files[0]);
    Gathering gathering = part.gathering();
    const Scene scene = request.load(request.read(), {});
    RenderSettings more = scene.settings;
    more.spp = 57;
    render(scene.world, scene.view, more, {}, gathering, {});
    write_file(files[0], encode_checkpoint(part.picture, part.record, gathering));
    merge(files, merged, true, {});
    CHECK(average(read_image(merged, Encoding::linear))[0] == Approx(1));
}

TEST_CASE_METHOD(SplitProject, "merge names each part that is wrong", "[merge]") {
    describe(R"({"type": "diffuse"})", 8);
    for (const char* options : {"a.exr --part 0/3", "b.exr --part 1/3", "c.exr --part 2/3",
                                "seed.exr --part 2/3 --seed 1", "more.exr --part 2/3 --spp 9",
                                "four.exr --part 2/4", "whole.exr"}) {
        REQUIRE(run(fmt::format("render ball.json -o {}", options)).status == 0);
    }
    request.overrides = {"/render/spp=400"};
    int questions = 0;
    CHECK_THROWS_AS(
        render_to_file(request, folder / "cut.exr", {},
                       {.part = {{2, 3}}, .wants_stop = [&] { return ++questions > 1; }}),
        Interrupted);
    for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
             {"a.exr c.exr", "part 1/3 is missing"},
             {"c.exr", "parts 0/3, 1/3 are missing"},
             {"a.exr b.exr c.exr b.exr", "b.exr: part 1/3 is repeated"},
             {"seed.exr a.exr b.exr", "seed.exr: it is foreign"},
             {"more.exr a.exr b.exr", "more.exr: it is foreign"},
             {"four.exr a.exr b.exr", "four.exr: it is foreign"},
             {"cut.exr a.exr b.exr", "cut.exr: part 2/3 is unfinished"},
             {"whole.exr a.exr b.exr c.exr", "whole.exr: it is a whole picture"},
             {"ball.json a.exr", "ball.json: "},
             {"a.exr absent.exr", "absent.exr: "}}) {
        const testing::Outcome outcome = run("merge -o merged.exr " + fault.first);
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.errors, Contains(fault.second));
    }
    CHECK(!exists(merged));
    CHECK_THAT(run("merge -o a.exr a.exr b.exr c.exr").errors, Contains("one of the parts"));
    for (const char* options : {"x.exr --part 3/3", "x.exr --part 1", "x.exr --part=-1/2",
                                "x.png --part 0/2", "x.exr --part 0/2 --time 1"}) {
        CHECK(run(fmt::format("render ball.json -o {}", options)).status == 2);
    }

    REQUIRE(run("merge -o merged.png c.exr a.exr b.exr").status == 0);
    REQUIRE(run("render ball.json -o whole.png").status == 0);
    CHECK(average(read_image(folder / "merged.png", Encoding::linear))[0] ==
          Approx(average(read_image(folder / "whole.png", Encoding::linear))[0]).epsilon(1e-3));
}

}  // namespace
}  // namespace pellucid
