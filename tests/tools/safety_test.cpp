// Nothing is lost, and nothing is silently wrong.

#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <set>

#include "core/io/draft.h"
#include "core/io/file.h"
#include "tests/integrators/props.h"
#include "tests/support/command.h"
#include "tests/support/gltf.h"
#include "tests/support/pictures.h"

namespace pellucid::testing {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using Json = nlohmann::json;

/// A folder with a scene in it, which is where commands run.
struct Desk {
    ScratchFolder folder;

    Desk() {
        put("scene.json",
            TestScene{.material = R"({"type": "wrap", "ior": 1, "medium": "ketchup"})", .spp = 4}
                .json());
    }

    void put(const std::string& name, std::string_view bytes) const {
        fs::create_directories((folder / name).parent_path());
        write_file(folder / name, bytes);
    }
    [[nodiscard]] Outcome run(const std::string& arguments, const std::string& before = "") const {
        return run_pellucid(arguments,
                            fmt::format("{} env -C '{}'", before, (folder / "").string()));
    }
    [[nodiscard]] std::map<fs::path, std::string> contents() const {
        std::map<fs::path, std::string> all;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "")) {
            all[entry.path()] = entry.is_regular_file() ? read_file(entry.path()) : "";
        }
        return all;
    }
    void check_harmless(const std::string& arguments, int status, const std::string& message,
                        const std::string& before = "") const {
        CAPTURE(arguments);
        const auto earlier = contents();
        const Outcome outcome = run(arguments, before);
        CHECK(outcome.status == status);
        CHECK_THAT(outcome.errors, Contains(message));
        CHECK((contents() == earlier));
    }
};

const std::string matt = R"(--set '/materials/subject={"type": "diffuse"}' )";
const std::string compare_matt = "compare scene.json --material subject --with subject " + matt;

TEST_CASE_METHOD(Desk, "a full disk leaves every earlier file as it was", "[safety]") {
    put("a.exr", "earlier");
    check_harmless("render scene.json -o a.exr " + matt, 1, "a.exr: cannot write",
                   "prlimit --fsize=500");

    // There is room for the pictures, but not for the page.
    REQUIRE(run(compare_matt + "-o out").status == 0);
    check_harmless(
        compare_matt + "-o out --exposure 1 --seed 1", 1, "index.html: cannot write",
        fmt::format("prlimit --fsize={}", fs::file_size(folder / "out/index.html") - 2000));
}

TEST_CASE_METHOD(Desk, "a kill while writing leaves the earlier file as it was", "[safety]") {
    put("a.exr", "earlier");
    const pid_t child = fork();
    if (child == 0) {
        const Draft draft(folder / "a.exr", "later");
        raise(SIGKILL);
    }
    int status = 0;
    waitpid(child, &status, 0);
    CHECK(WIFSIGNALED(status));
    CHECK(read_file(folder / "a.exr") == "earlier");
}

TEST_CASE_METHOD(Desk, "an output keeps its links and its permissions", "[safety]") {
    put("store/a.exr", "earlier");
    fs::permissions(folder / "store/a.exr", fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("store/a.exr", folder / "a.exr");
    write_file(folder / "a.exr", "later");
    CHECK(read_file(folder / "store/a.exr") == "later");
    CHECK(fs::status(folder / "a.exr").permissions() ==
          (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE_METHOD(Desk, "an unwritable output is found before rendering", "[safety]") {
    // Even root cannot write in /proc. A render would outlast the cap.
    const std::string endless = matt + "--spp 1000000000 -o ";
    put("folder.exr/file", "");
    REQUIRE(mkfifo((folder / "pipe.exr").c_str(), 0600) == 0);
    for (const auto& [arguments, message] : std::map<std::string, std::string>{
             {"render scene.json " + endless + "/proc/a.exr", "not writable"},
             {"render scene.json " + endless + std::string(300, 'a') + ".exr", "too long"},
             {"render scene.json " + endless + "folder.exr", "is a folder"},
             {"render scene.json " + endless + "pipe.exr", "is a device or a pipe"},
             {compare_matt + endless + "/proc", "not writable"},
             {compare_matt + endless + "/proc/new/out", "not writable"},
             {compare_matt + endless + "scene.json/out", "no folder"},
             {"profile marble -o /proc", "not writable"},
             {"export scene.json --material subject --to glsl -o /proc", "not writable"}}) {
        check_harmless(arguments, 2, message, "prlimit --cpu=20");
    }
}

TEST_CASE_METHOD(Desk, "no command overwrites its own input", "[safety]") {
    const std::string picture = grey_exr(8, 8, [](int /*x*/, int /*y*/) { return 1.0F; });
    const std::string material = R"({"type": "random_walk", "medium": "ketchup"})";
    const std::string sky =
        R"(--set '/lights/0={"type": "environment", "file": "reference.exr"}' )";
    put("reference.exr", picture);
    put("report.json", read_file(folder / "scene.json"));
    put("profile.json", material);
    put("openpbr.json", material);
    fs::create_symlink("reference.exr", folder / "link.exr");
    fs::create_symlink(TestGltf().write(folder, "a.glb"), folder / "link.json");

    const std::string reads = "the scene reads this file";
    check_harmless("render scene.json -o link.exr " + matt + sky, 2, reads);
    check_harmless(compare_matt + sky + "-o .", 2, reads);
    // A texture that only a candidate wears, and one that a candidate takes the place of.
    const auto with_candidate = [](const std::string& own, const std::string& other) {
        return R"(render scene.json -o link.exr --set '/materials/subject=)" + own +
               R"(' --set '/compare={"material": "subject", "candidates": {"other": {"materials": )" +
               R"({"subject": )" + other + "}}}}'";
    };
    const std::string plain = R"({"type": "diffuse"})";
    const std::string painted =
        R"({"type": "diffuse", "color": {"type": "image", "file": "reference.exr"}})";
    check_harmless(with_candidate(plain, painted), 2, reads);
    check_harmless(with_candidate(painted, plain) + " --candidate other", 2, reads);
    check_harmless("compare report.json --material subject --with subject -o . " + matt, 2, reads);
    check_harmless(compare_matt + "--image mine=link.exr -o .", 2, "would be overwritten");
    check_harmless("diff reference.exr link.exr -o link.exr", 2, "would be overwritten");
    check_harmless("fit scene.json --material subject --model wrap -o ./scene.json", 2, reads);
    check_harmless("profile profile.json -o .", 2, reads);
    check_harmless("export openpbr.json --to openpbr -o .", 2, reads);
    check_harmless("import a.glb -o link.json", 2, reads);
}

TEST_CASE_METHOD(Desk, "an output folder keeps what else it holds", "[safety]") {
    put("out/notes.txt", "mine");
    put("out/old.exr", "mine");
    REQUIRE(run(compare_matt + "-o out").status == 0);
    CHECK(read_file(folder / "out/notes.txt") == "mine");
    CHECK(read_file(folder / "out/old.exr") == "mine");
}

TEST_CASE_METHOD(Desk, "lost paths and those that are not finite are counted and reported",
                 "[safety]") {
    std::vector<std::string> onion;  // One more body than a path can be in.
    for (int layer = 1; layer <= 7; ++layer) {
        onion.push_back(box(Vec3d{1, 1, 1} * (9.0 - layer), "subject", layer));
    }
    const TestScene nested{.material = glass(1), .shapes = list_of(onion), .spp = 4};
    const TestScene blinding{
        .material = R"({"type": "plastic", "ka": 1e15})",
        .lights = R"([{"type": "environment", "radiance": 1e15, "scale": 1e15}])",
        .spp = 4};
    for (const TestScene& scene : {nested, blinding}) {
        put("scene.json", scene.json());
        const Outcome outcome = run("render scene.json -o a.exr --json");
        CHECK(Json::parse(outcome.output)["lost_paths"] >= 8 * 8 * 4);
        CHECK_THAT(outcome.errors, Contains("paths were lost"));
        CHECK(run("check a.exr").status == 0);
    }
}

TEST_CASE_METHOD(Desk, "a changed mesh or texture is never served from the cache", "[safety]") {
    const std::string mesh = "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    const auto paint = [&](float grey) {
        put("a.exr", grey_exr(1, 1, [grey](int /*x*/, int /*y*/) { return grey; }));
    };
    TestGltf square;
    fs::create_directory(folder / "parts");
    const auto save_square = [&] {
        static_cast<void>(square.write(folder, "a.gltf"));
        for (const char* name : {"a.gltf", "a+b c.bin"}) {
            fs::rename(folder / name, folder / "parts" / name);
        }
    };
    put("scene.json",
        TestScene{.material = R"({"type": "diffuse", "color": {"type": "image", "file": "a.exr"}})",
                  .shapes = R"([{"type": "mesh", "file": "a.obj", "material": "subject"},
                                {"type": "mesh", "file": "parts\\a.gltf", "material": "subject"}])",
                  .spp = 4}
            .json());
    const auto is_cached = [&] {
        const Outcome outcome =
            run("compare scene.json --material subject --with subject -o out --json",
                "XDG_CACHE_HOME=" + (folder / "cache").string());
        INFO(outcome.errors);
        REQUIRE(outcome.status == 0);
        return Json::parse(outcome.output)["reference"]["cached"].get<bool>();
    };
    put("a.obj", mesh);
    paint(0.5F);
    save_square();
    CHECK(!is_cached());
    CHECK(is_cached());
    put("a.obj", "v 1 9 0\n" + mesh);
    CHECK(!is_cached());
    paint(0.6F);
    CHECK(!is_cached());
    square.buffer[2] = 1;
    save_square();
    CHECK(!is_cached());
    CHECK(is_cached());
}

TEST_CASE_METHOD(Desk, "a scene from Windows renders under any locale", "[safety]") {
    put("mes modèles/Tête 1.OBJ", "v -9,5 -9 0\r\n");
    put("Scène 1.JSON",
        TestScene{
            .material = R"({"type": "RANDOM_WALK", "medium": "SKIMMILK", "ior": 1.25})",
            .shapes =
                R"([{"type": "Mesh", "file": "mes modèles\\Tête 1.OBJ", "material": "subject"}])",
            .spp = 4}
            .json());
    const std::string command = "render 'Scène 1.JSON' -o 'Rendu é.EXR'";
    check_harmless(command, 2, "Tête 1.OBJ: line 1: \"-9,5\" is not a number",
                   "LC_ALL=de_DE.UTF-8");

    put("mes modèles/Tête 1.OBJ",
        "v -1.5 -1 0\r\nv 1.5 -1 0\r\nv 0 1.5 0\r\nv 0 0 1.5\r\nf 1 3 2\r\nf 1 2 4\r\nf 2 3 4\r\nf "
        "3 1 4\r\n");
    std::set<std::string> pictures;
    for (const char* locale : {"C", "tr_TR.UTF-8", "none_such"}) {
        REQUIRE(run(command, fmt::format("LC_ALL={}", locale)).status == 0);
        pictures.insert(read_file(folder / "Rendu é.EXR"));
    }
    CHECK(pictures.size() == 1);
}

}  // namespace
}  // namespace pellucid::testing
