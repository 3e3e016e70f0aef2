// These need the Slurm that tests/with_slurm.sh starts, so only `./run test-slurm` runs them.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "tests/support/command.h"
#include "tests/support/long_render.h"
#include "tools/checkpoint/record.h"
#include "tools/slurm/shell.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using Json = nlohmann::json;
using testing::wait_until;

/// No job may go to a real one.
bool has_test_cluster() {
    if (std::getenv("PELLUCID_TEST_CLUSTER") == nullptr) {
        WARN("skipped: only ./run test-slurm has a cluster");
        return false;
    }
    return true;
}

std::string output_of(const Words& words) {
    const Finished finished = run_program(words);
    INFO(shell_line(words));
    REQUIRE(finished.has_succeeded);
    return finished.output;
}

struct ClusterProject {
    testing::ScratchFolder scratch;
    fs::path folder = scratch / "it's a $folder, 100%j\n";
    fs::path scene = folder / "ball.json";

    ClusterProject() { fs::create_directory(folder); }

    [[nodiscard]] Json run(const char* command, const char* output, const Words& more) const {
        Words words{testing::program_path(), command, scene, "-o", folder / output, "--json"};
        words.insert(words.end(), more.begin(), more.end());
        return Json::parse(output_of(words));
    }
    static void wait_for_queue() {
        wait_until([] { return output_of({"squeue", "--noheader"}).empty(); });
    }
};

TEST_CASE_METHOD(ClusterProject, "parts that Slurm stops still give the same picture", "[.slurm]") {
    if (!has_test_cluster()) {
        return;
    }
    write_file(scene, testing::side_lit_ball(testing::walked_skin, 1600, 32).json());
    const Words options{"--parts", "4", "--checkpoint", "0.05", "--time", "10", "-p", "test"};
    const Json first = run("submit", "a.exr", options);
    const fs::path job = first["folder"].get<std::string>();
    const auto task = [&](int index) {
        return fmt::format("{}_{}", first["array_job"].get<std::string>(), index);
    };
    const auto stop = [&](int index, Words command) {
        const fs::path part = job / fmt::format("a.part-{}-of-4.exr", index);
        wait_until([&] { return exists(part); });
        command.push_back(task(index));
        output_of(command);
    };

    // One is pre-empted, and the other dies with no warning.
    stop(0, {"scontrol", "requeue"});
    stop(2, {"scancel", "--signal=KILL", "--full"});
    wait_for_queue();
    CHECK_THAT(read_file(job / "task-0.log"), Contains("Stopped") && Contains("resuming from"));
    CHECK(!RenderRecord::read(job / "a.part-2-of-4.exr").is_finished);
    CHECK(!exists(folder / "a.exr"));

    CHECK(run("submit", "a.exr", options)["tasks"] == Json{2});
    CHECK(run("submit", "a.exr", options)["merge_job"].is_null());
    wait_for_queue();
    CHECK_THAT(read_file(job / "task-2.log"), Contains("resuming from"));
    CHECK(run("render", "whole.exr", {})["spp"] == 1600);
    testing::check_same_picture(folder / "a.exr", folder / "whole.exr");
}

TEST_CASE_METHOD(ClusterProject, "Slurm renders frames and a sweep", "[.slurm]") {
    if (!has_test_cluster()) {
        return;
    }
    write_file(scene, testing::side_lit_ball(testing::blurred_skin, 8).json());
    Words frames{"--frames", "--set", R"(/lights/1/radiance={"keyframes": [[1, 0.1], [2, 0.3]]})"};
    CHECK(run("render", "whole#.exr", frames)["frames"].size() == 2);
    frames.emplace_back("--parts=2");
    CHECK(run("submit", "f#.exr", frames)["tasks"].size() == 4);
    CHECK(run("submit", "out",
              {"--material=subject", "--with=lambert", "--no-cache", "--sweep=light=0,40"})["tasks"]
              .size() == 2);
    wait_for_queue();
    testing::check_same_picture(folder / "f1.exr", folder / "whole1.exr");
    testing::check_same_picture(folder / "f2.exr", folder / "whole2.exr");
    CHECK(Json::parse(read_file(folder / "out/report.json"))["sweep"]["steps"].size() == 2);
}

}  // namespace
}  // namespace pellucid
