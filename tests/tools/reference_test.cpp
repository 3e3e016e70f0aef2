#include "tools/compare/reference.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/pictures.h"
#include "tests/support/scenes.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using Json = nlohmann::json;

/// A wall under a sky that is read from a file, and a cache that lasts from run to run.
struct CachingProject {
    testing::ScratchFolder folder;
    fs::path cache = folder / "cache/pellucid";
    std::string environment;
    std::string scene = folder.write(
        "wall.json",
        testing::TestScene{.lights = R"([{"type": "environment", "file": "sky.exr"}])", .spp = 16}
            .json());

    CachingProject() { paint_sky(1); }

    void paint_sky(float gain) const {
        static_cast<void>(folder.write("sky.exr", testing::grey_exr(4, 2, [gain](int x, int y) {
                                           return gain * static_cast<float>(1 + x + 5 * y);
                                       })));
    }
    [[nodiscard]] testing::Outcome run(const std::string& more) const {
        return testing::run_pellucid(
            fmt::format("compare {} --material subject --json -o {} --with {}", scene,
                        (folder / "out").string(), more),
            fmt::format("XDG_CACHE_HOME={} {}", (folder / "cache").string(), environment));
    }
    [[nodiscard]] Json reference(const std::string& more) const {
        const testing::Outcome outcome = run(more);
        INFO(outcome.errors);
        REQUIRE(outcome.status == 0);
        return Json::parse(outcome.output)["reference"];
    }
    [[nodiscard]] bool hits(const std::string& more = "") const {
        return reference("subject " + more)["cached"];
    }
    [[nodiscard]] std::vector<fs::path> entries() const {
        return {fs::directory_iterator(cache), {}};
    }
};

TEST_CASE_METHOD(CachingProject, "a reference is reused until something that affects it changes",
                 "[reference]") {
    const Json first = Json::parse(run("subject").output);
    const std::string picture = read_file(folder / "out/reference.exr");
    const Json second = Json::parse(run("subject").output);
    CHECK(first["reference"]["cached"] == false);
    CHECK(second["reference"]["cached"] == true);
    CHECK(second["candidates"][0]["interval"] == first["candidates"][0]["interval"]);
    CHECK((read_file(folder / "out/reference.exr") == picture));
    CHECK(reference(R"(mine --exposure 2 --set '/materials={"mine": {"type": "diffuse"}, )"
                    R"("subject": {"type": "diffuse"}}')")["cached"] == true);

    for (const char* change :
         {"--seed 1", "--spp 17", "--noise 0.5", "--no-cache", "--set /materials/subject/color=0.7",
          "--set /film/filter=tent", "--set /render/direct_only=true"}) {
        CAPTURE(change);
        CHECK(!hits(change));
    }

    // Neither the size nor the date of the file gives this change away.
    const auto date = fs::last_write_time(folder / "sky.exr");
    paint_sky(2);
    fs::last_write_time(folder / "sky.exr", date);
    CHECK(!hits());
    paint_sky(1);
    CHECK(hits());
}

TEST_CASE_METHOD(CachingProject, "a damaged, unwritable or disabled cache does no harm",
                 "[reference]") {
    CHECK(!hits("--no-cache"));
    CHECK(!fs::exists(cache));
    CHECK(!hits());
    const fs::path entry = entries().at(0);
    std::string bytes = read_file(entry);
    bytes[bytes.size() / 2] ^= 1;
    for (const std::string& damaged : {bytes, bytes.substr(0, 9)}) {
        write_file(entry, damaged);
        CHECK(!hits());
    }
    CHECK(hits());

    environment = "PELLUCID_CACHE_MB=0";
    CHECK(!hits());
    environment = "PELLUCID_CACHE_MB=lots";
    CHECK(run("subject").status == 2);
    environment = "XDG_CACHE_HOME=" + scene;
    const testing::Outcome outcome = run("subject");
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.errors, Contains("not cached"));
}

TEST_CASE("a full cache drops what has gone longest unused", "[reference]") {
    const testing::ScratchFolder folder;
    TimedRendering rendering;
    rendering.picture.mean = Image(100, 1);  // 1200 bytes.
    const RenderCache cache{folder / "", 3000};
    const fs::path bystander = folder.write("notes.txt", "");
    for (const char* key : {"a", "b"}) {
        cache.keep(key, rendering, {});
        const fs::path entry = folder / (std::string(key) + ".reference");
        fs::last_write_time(entry, fs::last_write_time(entry) - std::chrono::hours('z' - *key));
    }
    CHECK(cache.find("a"));
    cache.keep("c", rendering, {});
    rendering.picture.mean = Image(300, 1);
    cache.keep("d", rendering, {});
    CHECK((cache.find("a") && !cache.find("b") && cache.find("c") && !cache.find("d")));
    CHECK(fs::exists(bystander));
}

TEST_CASE_METHOD(CachingProject, "a reference is rendered to a noise, and a candidate as needed",
                 "[reference]") {
    const std::string options =
        R"(matt --set '/materials={"subject": {"type": "random_walk", "medium": {"color": 0.3, )"
        R"("radius": 1}}, "matt": {"type": "diffuse", "color": 0.03}}' --noise )";
    const Json report = Json::parse(run(options + "0.02").output);
    CHECK(report["reference"]["noise"] <= 0.02);
    CHECK(report["reference"]["noise"] > 0.012);
    CHECK(report["candidates"][0]["noise"] <= 0.01);
    CHECK(report["candidates"][0]["spp"] < report["reference"]["spp"].get<int>() / 2);

    const testing::Outcome hopeless = run(options + "1e-8");
    CHECK(hopeless.status == 2);
    CHECK_THAT(hopeless.errors, Contains("allow more noise"));
}

TEST_CASE("a render in passes equals one of as many samples, screen blur and all", "[reference]") {
    Scene scene =
        testing::TestScene{.material = R"({"type": "separable", "medium": "skin1"})", .spp = 48}
            .load();
    const Rendering whole = render(scene.world, scene.view, scene.settings);
    scene.settings.spp = 16;
    scene.settings.next_spp = [](const Estimate& /*picture*/, int spp) {
        return std::min(spp + 16, 48);
    };
    const Rendering in_passes = render(scene.world, scene.view, scene.settings);
    CHECK(in_passes.spp == 48);
    CHECK(in_passes.picture.mean.at(3, 4)[0] == Approx(whole.picture.mean.at(3, 4)[0]));
}

}  // namespace
}  // namespace pellucid
