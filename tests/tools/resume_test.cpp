#include <fmt/core.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "core/io/file.h"
#include "core/io/image_file.h"
#include "tests/support/command.h"
#include "tests/support/long_render.h"
#include "tests/support/pictures.h"
#include "tools/checkpoint/checkpoint.h"
#include "tools/scene_identity.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using testing::check_same_picture;

struct LongProject {
    testing::ScratchFolder folder;
    fs::path scene = folder / "ball.json";
    fs::path output = folder / "a.exr";
    std::string told;

    LongProject() { wear(R"({"type": "diffuse"})"); }

    void wear(const std::string& material) const {
        write_file(scene, testing::side_lit_ball(material, 40).json());
    }
    Report render(const fs::path& file, int spp, const RenderJob& job = {},
                  std::vector<std::string> changes = {}) {
        changes.push_back(fmt::format("/render/spp={}", spp));
        return render_to_file({scene, changes}, file,
                              {[&](const std::string& line) { told += line; }}, job);
    }
    /// Stops once it has been asked so many times whether to.
    void interrupt(const fs::path& file, int spp, int questions, bool resumes = false,
                   const std::vector<std::string>& changes = {}) {
        const RenderJob job{.resumes = resumes, .wants_stop = [&] { return --questions <= 0; }};
        REQUIRE_THROWS_AS(render(file, spp, job, changes), Interrupted);
    }
    void check_output(int spp) {
        render(folder / "whole.exr", spp);
        check_same_picture(output, folder / "whole.exr");
    }
};

TEST_CASE_METHOD(LongProject, "a finished picture goes on to more samples", "[resume]") {
    wear(GENERATE(testing::walked_skin, testing::blurred_skin, testing::gathered_skin));
    for (const int spp : {1, 7, 32, 45, 90}) {
        render(output, spp, {.resumes = true});
    }
    CHECK_THAT(told, Contains("resuming from 45 spp"));
    check_output(90);
    const Grid<int> samples = Checkpoint::read(output).gathering().samples;
    CHECK(std::ranges::max(samples.pixels) > std::ranges::min(samples.pixels) + 16);

    const std::string bytes = read_file(output);
    CHECK_THAT(render(output, 50, {.resumes = true}).text, Contains("Kept") && Contains("90 spp"));
    CHECK((read_file(output) == bytes));
}

TEST_CASE_METHOD(LongProject, "passes and checkpoints change no sample", "[resume]") {
    wear(testing::blurred_skin);
    render(output, 300, {.checkpoint_seconds = 1e-9});
    render(folder / "whole.exr", 300, {.checkpoint_seconds = 0});
    CHECK((read_file(output) == read_file(folder / "whole.exr")));

    const Scene loaded = testing::side_lit_ball(testing::blurred_skin, 300).load();
    write_file(folder / "whole.exr", encode_exr(loaded, render_for({}, "", loaded)));
    check_same_picture(output, folder / "whole.exr");
}

TEST_CASE_METHOD(LongProject, "a render stops within a tile and goes on from there", "[resume]") {
    wear(testing::blurred_skin);
    for (const int questions : {4, 9, 7}) {
        interrupt(output, 300, questions, true);
    }
    CHECK(RenderRecord::read(output).reached > 16);
    render(output, 300, {.resumes = true});
    check_output(300);
}

TEST_CASE_METHOD(LongProject, "a render that is killed again and again loses nothing", "[resume]") {
    wear(testing::blurred_skin);
    std::mt19937 generator(1);
    const auto reached = [&] { return exists(output) ? RenderRecord::read(output).reached : 0; };
    for (const int signal : {SIGKILL, SIGINT, SIGKILL, SIGTERM}) {
        const double before = reached();
        testing::RunningProgram program(
            fmt::format("render {} -o {} --spp 1000000 --resume --checkpoint 1e-4 --threads 1",
                        scene.string(), output.string()));
        testing::wait_until([&] { return reached() > before; });
        std::this_thread::sleep_for(std::chrono::microseconds(generator() % 3000));
        CHECK(program.stop(signal) == signal);
        CHECK(average(read_image(output, Encoding::linear))[0] > 0);
    }
    const RenderRecord record = RenderRecord::read(output);
    CHECK(!record.is_finished);
    const int spp = record.spp + std::min(7 * record.spp, 16384);  // The pass under way, at most.
    render(output, spp, {.resumes = true});
    check_output(spp);
}

TEST_CASE_METHOD(LongProject, "a checkpoint never takes a picture's place", "[resume]") {
    const fs::path file = folder / GENERATE("a.exr", "a.png");
    render(file, 4, {}, {"/render/seed=9"});
    const std::string earlier = read_file(file);
    interrupt(file, 400, 2);
    interrupt(file, 400, 3, true);
    CHECK((read_file(file) == earlier));

    // Forgetting --resume does not lose the checkpoint either.
    const std::string checkpoint = read_file(checkpoint_beside(file));
    interrupt(file, 400, 1);
    CHECK_THAT(told, Contains("--resume would go on"));
    CHECK((read_file(checkpoint_beside(file)) == checkpoint));

    render(file, 400, {.resumes = true});
    CHECK(!exists(checkpoint_beside(file)));
    const fs::path whole = folder / ("whole" + file.extension().string());
    render(whole, 400);
    CHECK(average(read_image(file, Encoding::linear))[0] ==
          Approx(average(read_image(whole, Encoding::linear))[0]).epsilon(1e-4));
    CHECK_THAT(render(file, 400, {.resumes = true}).text, Contains("Kept"));
}

TEST_CASE_METHOD(LongProject, "a picture with no sums is rendered again", "[resume]") {
    render(output, 20, {.keeps_sums = false});
    CHECK(decode_exr_parts(read_file(output)).size() == 1);
    render(output, 24, {.resumes = true});
    CHECK_THAT(told, Contains("starting again"));
    check_output(24);

    render(folder / "a.png", 9);
    CHECK_THROWS_WITH(render(folder / "a.png", 8, {.resumes = true}, {"/film/exposure=1"}),
                      Contains("at least its 9 spp"));
}

TEST_CASE_METHOD(LongProject, "--resume knows its scene wherever it is, and no other", "[resume]") {
    const auto paint = [&](const char* name, float grey) {
        write_file(folder / name,
                   testing::grey_exr(2, 2, [=](int /*x*/, int /*y*/) { return grey; }));
    };
    paint("grey.exr", 0.5F);
    wear(R"({"type": "diffuse", "color": {"type": "image", "file": "grey.exr"}})");
    interrupt(output, 400, 2);
    const std::string bytes = read_file(output);
    const auto refusal = [&](const std::string& options) {
        const testing::Outcome outcome = testing::run_pellucid(
            fmt::format("render {} -o {} --resume {}", scene.string(), output.string(), options));
        CHECK(outcome.status == 2);
        CHECK((read_file(output) == bytes));
        return outcome.errors;
    };
    CHECK_THAT(refusal("--seed 1"), Contains("another scene: /render/seed was 0, and is 1"));
    CHECK_THAT(refusal("--set /shapes/0/radius=6.001"), Contains("/shapes/0/radius"));
    CHECK_THAT(refusal("--set /film/width=17"), Contains("/film/width"));
    CHECK_THAT(refusal("--set /materials/subject/bump=0.1"), Contains("bump was absent"));
    CHECK_THAT(refusal("--part 0/2"), Contains("a whole picture, not part 0/2"));
    paint("grey.exr", 0.6F);
    CHECK_THAT(refusal(""), Contains("the file at /materials/subject/color/file has changed"));

    // Another folder and name, sorted keys, a default written out, and what changes no sample.
    fs::create_directory(folder / "moved");
    paint("moved/same.exr", 0.5F);
    scene = folder.write("moved/b.json", nlohmann::json::parse(read_file(scene)).dump(3));
    render(output, 130, {.resumes = true},
           {"/materials/subject/color/file=same.exr", "/film/filter=box", "/film/width=16.0",
            "/film/exposure=1", R"(/materials/spare={"type": "glass"})"});
    CHECK(RenderRecord::read(output).is_finished);
}

TEST_CASE("a key that a later release fills in is no difference", "[resume]") {
    const auto parse = [](const char* json) { return Node::parse(json, "a.json"); };
    const Node without = parse(R"({"shapes": [{"radius": 1}]})");
    const Node with = parse(R"({"shapes": [{"radius": 1, "new": 0}]})");
    CHECK(difference(without, with, without).empty());
    CHECK_THAT(difference(without, with, with), Contains("/shapes/0/new"));
    CHECK_THAT(difference(with, without, without), Contains("/shapes/0/new"));
}

TEST_CASE_METHOD(LongProject, "a damaged or newer checkpoint is refused", "[resume]") {
    render(output, 3);
    const std::string bytes = read_file(output);
    const auto changed = [&](const std::string& from, const std::string& to) {
        return std::string(bytes).replace(bytes.find(from), from.size(), to);
    };
    const auto edited = [&](const std::function<void(std::vector<ExrPart>&)>& edit) {
        std::vector<ExrPart> parts = decode_exr_parts(bytes);
        edit(parts);
        return encode_exr(parts);
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {changed(R"({"version":1,"finished")", R"({"version":2,"whatever")"), "of version 2"},
        {changed(R"("spp":3,"reached")", R"("spp":2,"reached")"), "digest"},
        {bytes.substr(0, bytes.size() - 9), "valid EXR"},
        {"", "valid EXR"},
        {testing::grey_exr(1, 1, [](int /*x*/, int /*y*/) { return 1; }), "is no checkpoint"},
        {edited([](auto& parts) { parts.pop_back(); }), "sums are missing"},
        {edited([](auto& parts) { parts[1].channels["light.01.G"][5] += 1; }), "digest"},
        {edited([](auto& parts) { parts[1].channels["light.01.G"][5] = infinity; }), "finite"},
        {edited([](auto& parts) { parts[1].whole_channels["samples"][0] = ~0U; }), "range"},
    };
    for (const auto& damaged : cases) {
        CAPTURE(damaged.second);
        write_file(output, damaged.first);
        CHECK_THROWS_AS(Checkpoint::parse(damaged.first, "a.exr"), InputError);
        CHECK_THROWS_WITH(render(output, 8, {.resumes = true}),
                          Contains("a.exr") && Contains(damaged.second));
        CHECK((read_file(output) == damaged.first));
    }
}

// Never write the fixture again: a new version of the format gets a new one beside it. Its random
// numbers are not those of its seed, as if an earlier release had drawn them differently.
TEST_CASE_METHOD(LongProject, "a checkpoint of version 1 resumes", "[resume]") {
    const fs::path fixture = testing::source_folder() / "tests/fixtures/checkpoint_1";
    scene = fixture / "scene.json";
    fs::copy(fixture / "checkpoint.exr", output);
    const Image kept = read_image(output, Encoding::linear);
    const auto distance_to = [&](const fs::path& file) {
        const Image picture = read_image(file, Encoding::linear);
        float total = 0;
        for (std::size_t i = 0; i < kept.pixels.size(); ++i) {
            total += std::abs(picture.pixels[i][0] - kept.pixels[i][0]);
        }
        return total / static_cast<float>(kept.pixels.size()) / average(kept)[0];
    };
    CHECK(!RenderRecord::read(output).is_finished);
    render(output, 129, {.resumes = true});
    render(folder / "fresh.exr", 129);
    CHECK(RenderRecord::read(output).spp == 129);
    CHECK(distance_to(folder / "fresh.exr") < 0.1F);
    CHECK(distance_to(output) < distance_to(folder / "fresh.exr") / 2);
}

}  // namespace
}  // namespace pellucid
