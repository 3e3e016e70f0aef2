#include <fmt/core.h>

#include "tests/support/catch.h"

#include "core/io/file.h"
#include "core/io/image_file.h"
#include "tests/support/command.h"
#include "tests/support/gltf.h"
#include "tools/render.h"

namespace pellucid {
namespace {

using Catch::Contains;
using Json = nlohmann::json;
using testing::TestGltf;

/// The square fills an orthographic view. It is white, has no coat, and is lit by one light, which
/// stands 2 m above its middle.
TestGltf lit_square(const std::string& light) {
    TestGltf file;
    file.json.merge_patch(Json::parse(R"({
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0, "name": "Square"}, {"camera": 0, "translation": [0.5, 0.5, 2],
                   "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "cameras": [{"type": "orthographic", "orthographic": {"xmag": 0.5, "ymag": 0.5, "znear": 0.1, "zfar": 9}}],
        "materials": [{"name": "Skin", "pbrMetallicRoughness": {"metallicFactor": 0},
                       "extensions": {"KHR_materials_ior": {"ior": 1}}}]})"));
    file.json["extensions"]["KHR_lights_punctual"]["lights"][0] = Json::parse(light);
    file.primitive()["material"] = 0;
    return file;
}

const char* const sun = R"({"type": "directional", "intensity": 3.14159265})";

Image picture_of(const std::filesystem::path& file, std::vector<std::string> overrides = {}) {
    overrides.insert(overrides.end(), {"/film/height=8", "/render/spp=64"});
    const SceneRequest request{file, overrides};
    const Scene scene = request.load(request.read(), {});
    return render(scene.world, scene.view, scene.settings).picture.mean;
}

TEST_CASE("glTF lights are in lux and candela, in any units", "[gltf]") {
    const std::string change = GENERATE("/units=m", "/units=mm", "/gltf/scale=0.05");
    const testing::ScratchFolder folder;
    const auto picture = [&](const char* name, const char* light) {
        return picture_of(lit_square(light).write(folder, name), {change});
    };
    const Image distant =
        picture("a.glb", R"({"type": "directional", "intensity": 2, "color": [1, 0.5, 1]})");
    REQUIRE(distant.width == 8);
    CHECK(average(distant)[1] == Approx(1 / pi).epsilon(1e-3));

    // The square subtends 4 asin(1 / 17) steradians.
    CHECK(average(picture("b.glb", R"({"type": "point", "intensity": 5})"))[0] ==
          Approx(5 * 4 * std::asin(1.0 / 17) / pi).epsilon(2e-3));
    const Image spot = picture(
        "c.glb",
        R"({"type": "spot", "intensity": 4, "spot": {"innerConeAngle": 0.1, "outerConeAngle": 0.18}})");
    CHECK(spot.at(4, 4)[0] == Approx(1 / pi).epsilon(0.01));
    CHECK(spot.at(0, 4)[0] == 0);
    CHECK(spot.at(1, 4)[0] > 0);
}

TEST_CASE("a glTF texture lies where the specification puts it", "[gltf]") {
    // Red is u and green is v, which runs down.
    Image ramp(64, 64);
    for (int i = 0; i < 64 * 64; ++i) {
        ramp.pixels[i] = Rgb{static_cast<float>(i % 64) + 0.5F,
                             std::floor(static_cast<float>(i) / 64) + 0.5F, 0} /
                         64;
    }
    const bool is_embedded = GENERATE(true, false);
    const testing::ScratchFolder folder;
    TestGltf file = lit_square(sun);
    const std::string png = encode_png(ramp);
    static_cast<void>(folder.write("ramp 1.png", png));
    const Json image =
        is_embedded ? Json{{"bufferView", file.add_view(png)}} : Json{{"uri", "ramp%201.png"}};
    file.json["images"][0] = image;
    file.json["textures"][0] = {{"source", 0}, {"sampler", 0}};
    file.json["samplers"][0] = {{"wrapS", 33648}, {"wrapT", 33071}};
    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] =
        Json::parse(R"({"index": 0,
        "extensions": {"KHR_texture_transform": {"offset": [0.8, 0.1], "rotation": 0.5, "scale": [0.5, 0.75]}}})");
    const std::filesystem::path path = file.write(folder, "square.gltf");

    const Image picture = picture_of(path);
    for (const auto& [x, y] : {std::pair{0, 0}, {7, 0}, {1, 6}, {6, 6}}) {
        const double u = 0.5 * (x + 0.5) / 8;
        const double v = 0.75 * (y + 0.5) / 8;
        const double across = 0.8 + u * std::cos(0.5) + v * std::sin(0.5);
        const double down = 0.1 - u * std::sin(0.5) + v * std::cos(0.5);
        CHECK(picture.at(x, y)[0] == Approx(std::min(across, 2 - across)).margin(0.02));
        CHECK(picture.at(x, y)[1] == Approx(std::max(down, 0.0)).margin(0.02));
    }

    const Node source = SceneRequest{path}.read();
    check_scene(source);
    CHECK(std::ranges::count(source.files(), folder / "a+b c.bin") > 0);
    CHECK((std::ranges::count(source.files(), folder / "ramp 1.png") > 0) != is_embedded);
}

TEST_CASE("a glTF volume has its extinction in 1/mm, and a sheet of it is left out", "[gltf]") {
    TestGltf file = lit_square(sun);
    const int corners = file.add_shorts("SCALAR", {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3});
    const int tetrahedron = file.add_floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1});
    const Json glass = Json::parse(R"({"KHR_materials_transmission": {"transmissionFactor": 1},
        "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 0.002, "attenuationColor": [0.5, 0.25, 0.1]}})");
    for (int i = 0; i < 3; ++i) {
        file.json["materials"][i] = {{"name", "Gel"}, {"extensions", glass}};
    }
    for (int i = 1; i < 3; ++i) {
        file.json["meshes"][0]["primitives"][i] = {
            {"attributes", {{"POSITION", tetrahedron}}}, {"indices", corners}, {"material", i}};
    }
    file.json["materials"][2]["extensions"]["KHR_materials_scatter"] = {
        {"scatterStrengthFactor", 0.5}};
    const testing::ScratchFolder folder;
    const Json scene = Json::parse(SceneRequest{file.write(folder, "gel.glb")}.read().dump());

    CHECK_THAT(scene["notes"].dump(), Contains("left out"));
    REQUIRE(scene["materials"].size() == 2);
    CHECK(scene["materials"]["Gel_1"]["ior"] == 1.5);
    CHECK(scene["materials"]["Gel_1"]["sigma_a"][1].get<double>() == Approx(std::log(4) / 2));
    const Json& medium = scene["materials"]["Gel_2"]["medium"];
    CHECK(medium["radius"][0].get<double>() == Approx(2 / std::log(2)));
    CHECK(medium["color"] == 0.5);
}

TEST_CASE("a scene brings in a glTF and overrides some of it", "[gltf]") {
    TestGltf file = lit_square(sun);
    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = {0.5, 0.5, 0.5, 1};
    const testing::ScratchFolder folder;
    static_cast<void>(file.write(folder, "square.glb"));
    const auto scene = folder.write("scene.json", R"({"gltf": {"file": "square.glb"},
        "materials": {"Skin": {"type": "separable", "profile": "deon_skin", "medium": {"radius": 3}}},
        "lights": [{"type": "distant", "direction": [0, 0, -1], "irradiance": 6.2831853}]})");
    const Node skin = SceneRequest{scene}.read()["materials"]["Skin"];
    CHECK(skin["medium"].dump() == R"({"color":0.5,"radius":3})");
    CHECK(average(picture_of(scene))[0] == Approx(1).epsilon(1e-3));

    CHECK_THROWS_WITH(picture_of(scene, {"/gltf/camera=Eye"}), Contains("no node with a camera"));
    CHECK_THROWS_WITH(picture_of(scene, {"/shapes/0/gltf_node=Sqare"}), Contains("\"Square\""));
    CHECK_THROWS_WITH(picture_of(scene, {"/shapes/0/gltf_node=node_1"}), Contains("no triangles"));
}

TEST_CASE("a bare glTF gets a view and says so, and its imported scene renders the same",
          "[gltf]") {
    TestGltf file;
    file.json["extensionsUsed"] = Json::array({"KHR_materials_sheen"});
    const testing::ScratchFolder folder;
    const std::filesystem::path path = file.write(folder, "bare.gltf");
    std::filesystem::create_directory(folder / "other");
    const testing::Outcome outcome = testing::run_pellucid(
        fmt::format("import '{}' -o '{}'", path.string(), (folder / "other/scene.json").string()));
    REQUIRE(outcome.status == 0);
    CHECK_THAT(outcome.errors,
               Contains("no camera") && Contains("no lights") && Contains("KHR_materials_sheen"));

    const Image picture = picture_of(path, {"/film/width=8"});
    CHECK(picture.at(4, 4)[0] > 0.5);
    CHECK(picture.pixels == picture_of(folder / "other/scene.json", {"/film/width=8"}).pixels);
}

}  // namespace
}  // namespace pellucid
