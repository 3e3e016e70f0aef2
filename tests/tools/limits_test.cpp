// Each limit that the manual states, overstepped by a program that has little memory and time.

#include <fmt/core.h>

#include "core/io/image_file.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"
#include "tests/support/gltf.h"
#include "tests/support/scenes.h"

namespace pellucid::testing {
namespace {

using Catch::Contains;

std::string repeated(std::string_view text, int count) {
    std::string all;
    while (count-- > 0) {
        all += text;
    }
    return all;
}

std::string little_endian(std::uint32_t number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

struct Capped {
    ScratchFolder folder;

    /// The cap on time is of the processor's, so a busy machine cannot trip it.
    void check_refused(const std::filesystem::path& file, const std::string& cause) const {
        const std::string command = file.extension() == ".json"
                                        ? "render -o " + (folder / "out.exr").string()
                                        : std::string("check");
        const Outcome outcome =
            run_pellucid(fmt::format("{} {} --threads 1", command, file.string()),
                         "prlimit --data=300000000 --cpu=3");
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.errors, Contains(file.filename().string() + ": ") && Contains(cause));
    }

    /// Zeros follow the header, and take no room on the disk.
    [[nodiscard]] std::filesystem::path sparse(const char* name, const std::string& header,
                                               std::uintmax_t zeros) const {
        std::filesystem::path file = folder.write(name, header);
        std::filesystem::resize_file(file, header.size() + zeros);
        return file;
    }
};

TEST_CASE_METHOD(Capped, "a scene past a limit is refused at little cost", "[limits]") {
    const auto shape = [](const std::string& keys) {
        return fmt::format(R"(/shapes=[{{"material": "subject", {}}}])", keys);
    };
    const auto walk = [](const char* medium) {
        return fmt::format(R"(/materials/subject={{"type": "random_walk", "medium": {}}})", medium);
    };
    const std::string ball =
        R"({"type": "box", "material": "subject", "subdivision": "loop", "levels": 7})";
    const auto [change, cause] = GENERATE_COPY(table<std::string, std::string>({
        {R"(/film={"width": 8192, "height": 4097})", "limit of 33554432 pixels"},
        {"/film/width=65537", "from 1 to 65536"},
        {shape(R"("type": "sphere", "radius": 1e9)"), "over 1,000 km"},
        {shape(R"("type": "box", "subdivision": "catmull_clark", "levels": 11)"),
         "the limit is 20000000"},
        {shape(R"("type": "lathe", "segments": 4096, "profile": [)" +
               repeated("[1, 0], [1, 2], ", 20) + "[0, 0]]"),
         "the limit is 20000000"},
        {shape(R"("type": "box", "displacement": {"hump": 1, "edge": 1e-9})"),
         "budget of 10000000 triangles"},
        {"/shapes=[" + repeated(ball + ",", 1100) + ball + "]", "the limit is 200000000"},
        {walk(R"({"sigma_s": 2100, "sigma_a": 100})"), "4.2e+06 mean free paths across"},
        {walk(R"({"sigma_s": 120, "sigma_a": 0})"), "about 1.2e+05 collisions"},
    }));
    CAPTURE(cause);
    const Node scene = Node::parse(TestScene{}.json(), "scene.json");
    apply_overrides(scene, std::array{change});
    check_refused(folder.write("scene.json", scene.dump()), cause);
}

TEST_CASE_METHOD(Capped, "nesting past the limit is refused at little cost", "[limits]") {
    const std::string deep = repeated("[", 1'000'000) + repeated("]", 1'000'000);
    check_refused(folder.write("scene.json", R"({"notes": )" + deep + "}"), "the limit of 64");
    check_refused(folder.write("a.gltf", R"({"extras": )" + deep + "}"), "nested no more than");

    // Just within it, the cost must not double with each level.
    const std::string texture = repeated(R"({"type": "mix", "a": )", 60) + "-1" + repeated("}", 60);
    const TestScene scene{.material = R"({"type": "diffuse", "color": )" + texture + "}",
                          .lights = R"([{"type": "environment"}])"};
    check_refused(folder.write("scene.json", scene.json()), "/lights/0");
}

TEST_CASE_METHOD(Capped, "a mesh past a limit is refused at little cost", "[limits]") {
    constexpr std::uint32_t count = 50'000'001;
    const std::string limit = "at least 50000001 triangles, and the limit is 50000000";
    const auto ply = [](std::uint32_t vertices, std::uint32_t faces) {
        return fmt::format(
            "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\n"
            "property float y\nproperty float z\nelement face {}\n"
            "property list uchar int vertex_indices\nend_header\n",
            vertices, faces);
    };
    const std::string stl = std::string(80, ' ') + little_endian(count);
    check_refused(sparse("a.stl", stl, 50ULL * count), limit);
    check_refused(sparse("a.stl", stl, 50), "the file ends after 1");
    check_refused(sparse("a.ply", ply(3, count), 36 + 13ULL * count), limit);
    check_refused(sparse("a.ply", ply(3, count), 100), "cannot fit");
    check_refused(sparse("a.ply", ply(3 * count, 1), 36ULL * count + 13), "limit is 150000000");
    check_refused(sparse("a.ply", ply(count, 0), 12ULL * count), "point cloud");
    // Faces are counted before they are read, so these need no corners.
    const std::string faces = repeated(repeated("\nf ", 10'000), 5'000) + "\nf ";
    check_refused(folder.write("a.obj", "v 0 0 0" + faces), limit);
    check_refused(folder.write("a.obj", "v 0 0 0\nf" + repeated(" 1", 50'001)),
                  "line 2: this face has 50001 corners, and the limit is 50000");

    // No one node is over the limit.
    TestGltf crowd;
    const int places = crowd.add_floats("VEC3", std::vector<float>(3 * 100'000));
    crowd.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        places;
    for (int node = 1; node <= 250; ++node) {
        crowd.json["nodes"].push_back(crowd.json["nodes"][0]);
        crowd.json["scenes"][0]["nodes"].push_back(node);
    }
    check_refused(crowd.write(folder, "a.glb"), "the limit is 50000000");
}

TEST_CASE_METHOD(Capped, "an image past the limit is refused at little cost", "[limits]") {
    const std::string limit = "16385 x 16384 pixels, and the limit is 268435456";
    check_refused(
        folder.write("a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16384 +X 16385\n"), limit);

    std::string png = encode_png(Image(1, 1));
    check_refused(folder.write("a.png", png.replace(16, 8, std::string("\0\0\x40\1\0\0\x40\0", 8))),
                  limit);

    std::string exr = encode_exr(1, 1, {{"Y", {1}}}, {});
    const std::size_t corner = exr.find("dataWindow") + sizeof("dataWindow") + sizeof("box2i") + 12;
    exr.replace(corner, 8, little_endian(16384) + little_endian(16383));
    check_refused(folder.write("a.exr", exr), limit);
    std::string wordy = encode_exr(1, 1, {{"Y", {1}}}, {{"note", "a"}});
    wordy.replace(wordy.find("note") + sizeof("note") + sizeof("string"), 4,
                  little_endian(2'000'000'000));
    check_refused(folder.write("a.exr", wordy), "it ends early");
    // The same attribute, hidden in the spare bytes of one whose type has a fixed size.
    const std::string hidden = std::string("a\0b\0", 4) + little_endian(2'000'000'000);
    wordy = encode_exr(1, 1, {{"Y", {1}}}, {});
    wordy.insert(8, std::string("note\0int\0", 9) + little_endian(12) + little_endian(0) + hidden);
    check_refused(folder.write("a.exr", wordy), "an attribute has the wrong size");
    exr.replace(corner, 8, little_endian(0) + little_endian(1'000'000'000));
    check_refused(folder.write("a.exr", exr), "1 x 1000000001 pixels");
}

}  // namespace
}  // namespace pellucid::testing
