#include "tests/support/gltf.h"

#include <fmt/core.h>

#include "tests/support/catch.h"

#include "core/geometry/mesh_facts.h"
#include "core/io/file.h"
#include "core/io/gltf/polygons.h"
#include "core/io/mesh_file.h"

namespace pellucid {
namespace {

using Catch::Contains;
using Json = nlohmann::json;
using testing::TestGltf;

Mesh mesh_of(const TestGltf& file) {
    const testing::ScratchFolder folder;
    return read_mesh(file.write(folder, "model.glb"));
}

void check_near(Vec3d found, Vec3d expected, double margin = 1e-6) {
    CAPTURE(found.x, found.y, found.z);
    CHECK(length(found - expected) < margin);
}

Vec3d facing_of(const Mesh& mesh, std::size_t face) {
    const auto [a, b, c] = mesh.triangles[face];
    return normalize(
        cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]));
}

TEST_CASE("the sample glTF files have their independently measured sizes", "[gltf][shared]") {
    const auto shared = testing::shared_folder();
    if (!shared) {
        return;
    }
    const Json all = Json::parse(read_file(*shared / "assets/formats/expected.json"))["meshes"];
    int count = 0;
    for (const auto& entry : all.items()) {
        if (!is_gltf(entry.key())) {
            continue;
        }
        CAPTURE(entry.key());
        const Json& expected = entry.value();
        const MeshFacts facts = measure(read_mesh(*shared / "assets" / entry.key()));
        const auto corner = [&](const char* key) {
            return Vec3d{expected[key][0], expected[key][1], expected[key][2]};
        };
        CHECK(facts.triangles == expected["triangles"]);
        CHECK(facts.boundary_edges == expected["boundary_edges"]);
        CHECK(facts.area == Approx(expected["area"].get<double>()).epsilon(1e-5));
        check_near(facts.bounds.low, corner("bbox_min"), 2e-5);
        check_near(facts.bounds.high, corner("bbox_max"), 2e-5);
        if (expected.contains("signed_volume")) {
            CHECK(facts.volume == Approx(expected["signed_volume"].get<double>()).epsilon(1e-5));
        }
        ++count;
    }
    CHECK(count >= 12);
}

TEST_CASE("a mirrored glTF node keeps its front, and its normals", "[gltf]") {
    TestGltf file;
    file.primitive()["attributes"]["NORMAL"] =
        file.add_floats("VEC3", {1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1});
    file.json["nodes"][0]["scale"] = {-2, 1, 1};
    const Mesh mesh = mesh_of(file);
    check_near(facing_of(mesh, 0), {0, 0, 1});
    check_near(to_double(mesh.normals[0]), normalize(Vec3d{-0.5, 0, 1}));
}

TEST_CASE("all triangles of a glTF strip or fan face one way", "[gltf]") {
    TestGltf file;
    const bool is_strip = GENERATE(true, false);
    file.primitive()["mode"] = is_strip ? 5 : 6;
    const int indices = is_strip ? file.add_shorts("SCALAR", {0, 1, 3, 2})
                                 : file.add_shorts("SCALAR", {0, 1, 2, 3});
    file.primitive()["indices"] = indices;
    const Mesh mesh = mesh_of(file);
    REQUIRE(mesh.triangles.size() == 2);
    check_near(facing_of(mesh, 0) + facing_of(mesh, 1), {0, 0, 2});
    CHECK(measure(mesh).boundary_edges == 4);
}

TEST_CASE("quantised glTF positions are scaled only if they are normalised", "[gltf]") {
    TestGltf file;
    const bool is_normalized = GENERATE(true, false);
    const int positions = file.add_shorts(
        "VEC3", {-32768, 0, 0, 32767, 0, 0, 32767, 32767, 0, 0, 32767, 0}, is_normalized);
    file.primitive()["attributes"]["POSITION"] = positions;
    check_near(measure(mesh_of(file)).bounds.size(),
               is_normalized ? Vec3d{2, 1, 0} : Vec3d{65535, 32767, 0});
}

TEST_CASE("a glTF character is morphed and then skinned, wherever its own node is", "[gltf]") {
    TestGltf file;
    // The second joint was bound at (0, 1, 0), and has since turned a quarter about Z.
    file.json["nodes"] =
        Json::parse(R"([{"mesh": 0, "skin": 0, "translation": [9, 9, 9], "weights": [0.5]},
        {"translation": [0, 0, 3], "children": [2]},
        {"translation": [0, 1, 0], "rotation": [0, 0, 0.70710678, 0.70710678]}])");
    file.json["scenes"][0]["nodes"] = {0, 1};
    file.json["meshes"][0]["weights"] = {1};
    const int unbind = file.add_floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                                                1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
    file.json["skins"][0] = {{"joints", {1, 2}}, {"inverseBindMatrices", unbind}};
    Json& primitive = file.primitive();
    primitive["attributes"]["JOINTS_0"] =
        file.add_shorts("VEC4", {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    primitive["attributes"]["WEIGHTS_0"] =
        file.add_floats("VEC4", {1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    primitive["targets"][0]["POSITION"] =
        file.add_floats("VEC3", {0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0});

    const Mesh mesh = mesh_of(file);
    check_near(mesh.positions[0], {0, 0, 3});
    check_near(mesh.positions[1], {1, 1, 3});  // Halfway from (1, 0) to (1, 2).
    check_near(mesh.positions[2], {0, 3, 3});  // From (2, 1), once morphed.
    check_near(mesh.positions[3], {0, 1, 3});
}

TEST_CASE("a damaged glTF is refused by its place", "[gltf]") {
    const auto [pointer, value, message] = GENERATE(table<std::string, std::string, std::string>({
        {"/extensionsRequired", R"(["KHR_draco_mesh_compression"])",
         "requires the extension \"KHR_draco"},
        {"/asset/version", R"("1.0")", "version 2"},
        {"/scene", "1", "/scene: expected the index"},
        {"/nodes/0/mesh", "-1", "/nodes/0/mesh"},
        {"/nodes/0/mesh", R"("0")", "/nodes/0/mesh"},
        {"/nodes/0/children", "[0]", "its own ancestor"},
        {"/nodes/0/matrix", "[1, 0, 0]", "16 numbers"},
        {"/nodes/0/scale", "[1e300, 1, 1]", "far away"},
        {"/scenes/0/nodes", "[0, 0]", "twice"},
        {"/scenes/0/nodes", "[]", "no triangles"},
        {"/meshes/0/primitives/0/material", "0", "/material: expected the index"},
        {"/meshes/0/primitives/0/attributes/POSITION", "1", "elements of 3 numbers"},
        {"/accessors/0/count", "3", "index 3, but there are 3 vertices"},
        {"/accessors/0/count", "2000000000", "does not fit"},
        {"/accessors/0/byteOffset", "-4", "/accessors/0/byteOffset"},
        {"/accessors/1/count", "3", "its use needs 4"},
        {"/accessors/2/count", "5", "5 corners"},
        {"/accessors/0/sparse",
         R"({"count": 1, "indices": {"bufferView": 0, "byteOffset": 12, "componentType": 5125}, "values": {"bufferView": 0}})",
         "there are 4 elements"},
        {"/bufferViews/0/byteOffset", "1000", "past the end"},
        {"/buffers/0/byteLength", "1000", "not a complete, valid glTF"},
        {"/buffers/0/uri", R"("absent.bin")", "absent.bin: cannot read"},
    }));
    CAPTURE(pointer, value);
    TestGltf file;
    file.json[Json::json_pointer(pointer)] = Json::parse(value);
    CHECK_THROWS_WITH(mesh_of(file), Contains("model.glb") && Contains(message));
}

TEST_CASE("a GLB that is cut short or has any one byte spoilt never crashes the reader", "[gltf]") {
    const testing::ScratchFolder folder;
    const std::string whole = read_file(TestGltf().write(folder, "whole.glb"));
    for (std::size_t i = 0; i < whole.size(); ++i) {
        CAPTURE(i);
        CHECK_THROWS_AS(read_mesh(folder.write(fmt::format("cut{}.glb", i), whole.substr(0, i))),
                        InputError);
        std::string spoilt = whole;
        spoilt[i] = '9';
        try {
            const Mesh mesh = read_mesh(folder.write(fmt::format("spoilt{}.glb", i), spoilt));
            CHECK(std::isfinite(measure(mesh).area));
        } catch (const InputError& error) {
            CHECK_THAT(error.what(), Contains("spoilt"));
        }
    }
}

}  // namespace
}  // namespace pellucid
