// Here the scripts are run by hand. slurm_test.cpp gives them to Slurm.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "tests/support/command.h"
#include "tests/support/long_render.h"
#include "tools/slurm/shell.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using Json = nlohmann::json;

/// A project in a folder with a hostile name, and stand-ins for Slurm's commands.
struct ScriptedProject {
    testing::ScratchFolder scratch;
    fs::path folder = scratch / "it's \"a\" $(false) `b` 100%a\\\r\n#SBATCH é";
    fs::path scene = folder / "a scene.json";
    fs::path job;

    ScriptedProject() {
        fs::create_directory(folder);
        write_file(scene, testing::side_lit_ball(R"({"type": "diffuse"})", 6, 8).json());
        stand_in("sbatch",
                 R"(printf '%s\n' "$*" >>"$0.log"; echo "$(grep -c parsable "$0.log");cluster")");
        stand_in("squeue", "");
    }

    void stand_in(const char* name, const std::string& body) const {
        fs::permissions(scratch.write(name, "#!/bin/sh\n" + body), fs::perms::owner_all);
    }
    [[nodiscard]] testing::Outcome run(const char* command, const char* output,
                                       const Words& more) const {
        Words words{"env", "PATH=" + (scratch / "").string() + ":/usr/bin:/bin"};
        words.insert(words.end(), {testing::program_path(), command, scene, "-o", folder / output});
        words.insert(words.end(), more.begin(), more.end());
        const fs::path errors = scratch / "errors";
        const Finished finished =
            run_program({"bash", "-c", shell_line(words) + " --json 2>" + errors.string()});
        return {finished.has_succeeded ? 0 : 1, finished.output, read_file(errors)};
    }
    /// Returns the tasks that were submitted, or null if not even a merge was.
    Json submit(const char* output, const Words& more) {
        const testing::Outcome outcome = run("submit", output, more);
        INFO(outcome.errors);
        REQUIRE(outcome.status == 0);
        const Json report = Json::parse(outcome.output);
        job = report["folder"].get<std::string>();
        return report["merge_job"].is_null() ? Json() : report["tasks"];
    }
    [[nodiscard]] bool run_script(const char* name, int task = 0) const {
        return run_program({"env", fmt::format("SLURM_ARRAY_TASK_ID={}", task), "bash", "-c",
                            shell_line({"bash", job / name}) + " 2>/dev/null"})
            .has_succeeded;
    }
};

TEST_CASE("any bytes reach a program as one word", "[submit]") {
    std::string all;
    for (int byte = 1; byte < 256; ++byte) {
        all += static_cast<char>(byte);
    }
    for (const std::string& word : Words{all, "", "~", "a b", "*", "$HOME", "'\\1", "{a,b}"}) {
        const std::string line = shell_line({"printf", "<%s>", word});
        CHECK(run_program({"bash", "-c", line}).output == "<" + word + ">");
        CHECK(line.find_first_of("\r\n") == std::string::npos);
    }
}

TEST_CASE_METHOD(ScriptedProject, "a render is submitted again for only what it lacks",
                 "[submit]") {
    const Words options{"--parts", "4", "--seed", "3", "-p", "a b", "--sbatch=--qos=low"};
    CHECK(submit("a.exr", options) == Json{0, 1, 2, 3});
    CHECK_THAT(read_file(scratch / "sbatch.log"), Contains("--partition=a b --qos=low") &&
                                                      Contains("--array=0-3 task.sh") &&
                                                      Contains("--dependency=afterok:1 merge.sh"));
    CHECK(run_script("task.sh", 1));
    CHECK(!run_script("merge.sh"));

    stand_in("squeue", "echo 1_0 F; echo 1_3 R; echo 2 PD");
    CHECK(submit("a.exr", options) == Json{0, 2});
    CHECK_THAT(read_file(scratch / "sbatch.log"), Contains("afterok:3:1_3 merge.sh"));
    CHECK_THAT(run("submit", "a.exr", {"--parts", "4", "--seed", "3", "--spp", "9"}).errors,
               Contains("still in the queue"));
    stand_in("squeue", "echo 3_0 PD; echo 3_2 PD; echo 1_3 R; echo 4 PD");
    CHECK(submit("a.exr", options).is_null());

    stand_in("squeue", "");
    CHECK_THAT(run("submit", "a.exr", {"--parts", "4"}).errors, Contains("another scene"));
    for (const int task : {0, 2, 3}) {
        CHECK(run_script("task.sh", task));
    }
    CHECK(submit("a.exr", options) == Json::array());
    CHECK(run_script("merge.sh"));
    CHECK(submit("a.exr", options).is_null());
    REQUIRE(run("render", "whole.exr", {"--seed", "3"}).status == 0);
    testing::check_same_picture(folder / "a.exr", folder / "whole.exr");
}

TEST_CASE_METHOD(ScriptedProject, "another exposure takes only another merge", "[submit]") {
    CHECK(submit("a.png", {"--parts=1"}) == Json{0});
    CHECK((run_script("task.sh") && run_script("merge.sh")));
    const Words darker{"--parts=1", "--exposure=-1.1", "--tone=linear"};
    CHECK(submit("a.png", darker) == Json::array());
    CHECK(run_script("merge.sh"));
    CHECK(submit("a.png", darker).is_null());
}

TEST_CASE_METHOD(ScriptedProject, "frames are a task each", "[submit]") {
    const Words options{"--frames", "--set",
                        R"(/lights/1/radiance={"keyframes": [[1, 0.1], [3, 0.3]]})"};
    CHECK(submit("f#.exr", options) == Json{0, 1, 2});
    CHECK(run_script("task.sh", 1));
    CHECK(submit("f#.exr", options) == Json{0, 2});
    CHECK((run_script("task.sh", 0) && run_script("task.sh", 2) && run_script("merge.sh")));
    CHECK(submit("f#.exr", options).is_null());
    REQUIRE(run("render", "whole#.exr", options).status == 0);
    testing::check_same_picture(folder / "f3.exr", folder / "whole3.exr");
}

TEST_CASE_METHOD(ScriptedProject, "a sweep's steps are a task each", "[submit]") {
    const Words options{"--material", "subject", "--with",    "subject",
                        "--no-cache", "--sweep", "light=0,40"};
    CHECK(submit("out", options) == Json{0, 1});
    CHECK(run_script("task.sh", 1));
    CHECK(submit("out", options) == Json{0});
    const std::string step = read_file(folder / "out/step_2/report.json");
    CHECK((run_script("task.sh", 0) && run_script("merge.sh")));
    CHECK(read_file(folder / "out/step_2/report.json") == step);  // Its timings too.
    CHECK(submit("out", options).is_null());

    const Json expected = Json::parse(run("compare", "whole", options).output)["sweep"]["steps"];
    const Json found = Json::parse(read_file(folder / "out/report.json"))["sweep"]["steps"];
    CHECK(found[1]["reference"]["noise"] == expected[1]["reference"]["noise"]);

    write_file(scene, testing::side_lit_ball(R"({"type": "diffuse", "color": 0.4})", 6, 8).json());
    CHECK(submit("out", options) == Json{0, 1});
}

TEST_CASE_METHOD(ScriptedProject, "submit sends nothing if told not to, or for bad input",
                 "[submit]") {
    CHECK(submit("a.png", {"--dry-run"}).is_null());
    CHECK(exists(job / "submit.sh"));
    CHECK_THAT(run("submit", "b.exr", {"--set", "/shapes/0/radius=-1"}).errors, Contains("radius"));
    CHECK_THAT(run("submit", "b.jpg", {}).errors, Contains(".exr or .png"));
    CHECK(!exists(scratch / "sbatch.log"));
    CHECK(!exists(folder / "b.exr.job"));

    stand_in("sbatch", "echo no such partition >&2; exit 1");
    const testing::Outcome refused = run("submit", "b.exr", {});
    CHECK(refused.status != 0);
    CHECK_THAT(refused.errors, Contains("no such partition"));
}

}  // namespace
}  // namespace pellucid
