#include "core/io/mesh_file.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include "tests/support/catch.h"

#include "core/error.h"
#include "core/geometry/mesh_facts.h"
#include "core/io/file.h"
#include "tests/support/files.h"

namespace pellucid {
namespace {

using namespace std::string_literals;

Mesh read_bytes(std::string_view name, std::string_view bytes) {
    const testing::ScratchFolder folder;
    return read_mesh(folder.write(name, bytes));
}

/// The message with which a file is refused.
std::string refusal(std::string_view name, std::string_view bytes) {
    try {
        read_bytes(name, bytes);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

const std::string obj_vertices = "v 0 0 0\nv 2 0 0\nv 0 3 0\n";
const std::string ply_xyz = "property float x\nproperty float y\nproperty float z\n";

std::string ply_triangle(std::string_view format, std::string_view body) {
    return fmt::format(
        "ply\nformat {} 1.0\nelement vertex 3\n{}element face 1\n"
        "property list uchar int vertex_indices\nend_header\n{}",
        format, ply_xyz, body);
}

TEST_CASE("an OBJ file reads the same however it was saved", "[mesh_file]") {
    const std::string text =
        GENERATE(as<std::string>(), obj_vertices + "f 1 2 3\n", "f 1 2 3\n" + obj_vertices,
                 "\xEF\xBB\xBF" + obj_vertices + "f -3 -2 -1",
                 "v\t0 0 0\r\n  v +2. 0 0 # right\r\n\r\nv 0 .3e1 0 1 1 1\r\nf 1 2 3 \r\n",
                 "mtllib gone.mtl\rv 0 0 0\rv 2 \\\r0 0\rv 0 3 0\rf 1 2\\\r3\r");
    CAPTURE(text);
    const Mesh mesh = read_bytes("a.OBJ", text);
    CHECK(mesh.triangles == std::vector<Triangle>{{0, 1, 2}});
    CHECK(measure(mesh).area == Approx(3));
    CHECK(mesh.normal_triangles.empty());
    CHECK(mesh.uv_triangles.empty());
}

TEST_CASE("faces without normals or UVs get neutral ones if others have them", "[mesh_file]") {
    const Mesh mesh = read_bytes(
        "a.obj", obj_vertices + "vn 0 0 2\nvn nan 1 0\nvt 0.5 1\nf 1/1/1 2/1/1 3/1/2\nf 3 2 1\n");
    CHECK(mesh.normals[mesh.normal_triangles[0][0]] == Vec3{0, 0, 1});
    CHECK(mesh.normals[mesh.normal_triangles[0][2]] == Vec3{});
    CHECK(mesh.normals[mesh.normal_triangles[1][0]] == Vec3{});
    CHECK(mesh.uvs[mesh.uv_triangles[0][0]] == Vec2{0.5F, 1});
    CHECK(mesh.uvs[mesh.uv_triangles[1][0]] == Vec2{});
}

TEST_CASE("a long concave polygon far from the origin keeps its area", "[mesh_file]") {
    // A star of 150 points: 300 wedges between radii 1 and 2, each of area sin(1.2 degrees).
    std::string text;
    std::string face = "f";
    for (int i = 0; i < 300; ++i) {
        const double radius = 1 + i % 2;
        const double angle = radians(1.2 * i);
        text +=
            fmt::format("v {} 5 {}\n", 1e7 + radius * std::cos(angle), radius * std::sin(angle));
        face += fmt::format(" {}", i + 1);
    }
    const MeshFacts facts = measure(read_bytes("star.obj", text + face));
    CHECK(facts.triangles == 298);
    CHECK(facts.area == Approx(300 * std::sin(radians(1.2))));
}

TEST_CASE("a bad OBJ file is refused with the line and the cause", "[mesh_file]") {
    const auto [line, cause] = GENERATE(table<std::string, std::string>({
        {"v 1,5 0 0", "\"1,5\" is not a number"},
        {"v 1 nan 0", "the coordinate nan is not finite"},
        {"vt 1e200 0", "the coordinate 1e+200 is beyond the limit"},
        {"v 1 2", "\"v 1 2\" has 2 of its 3"},
        {"v1 2 3", "\"v1\" is not a statement"},
        {"f 1 2 4", "index 4 is out of range"},
        {"f 1 2 -4", "index -4 is out of range"},
        {"f 1//1 2//1 3//1", "index 1 is out of range"},
        {"f 0 1 2", "\"0\" is not a corner"},
        {"f 1 2 4294967299", "\"4294967299\" is not a corner"},
        {"f 1/1 2/2 3", "\"3\" is not a corner"},
        {"f 1 2", "a face needs 3 corners"},
    }));
    CHECK_THAT(refusal("a.obj", obj_vertices + line), Catch::Contains("a.obj: line 4: " + cause));
}

TEST_CASE("PLY strips alternate their winding and restart at -1", "[mesh_file]") {
    const Mesh mesh = read_bytes(
        "a.ply",
        "ply\nformat ascii 1.0\nelement tristrips 1\nproperty list int int vertex_indices\n"
        "element note 1\nproperty list uchar float words\nelement vertex 4\n" +
            ply_xyz +
            "property float s\nproperty float t\nend_header\n"
            "9 0 1 2 3 3 -1 3 1 0\n2 7 7\n0 0 0 0 0\n1 0 0 1 0\n0 1 0 0 1\n1 1 0 1 0.5");
    CHECK(mesh.triangles == std::vector<Triangle>{{0, 1, 2}, {2, 1, 3}, {3, 1, 0}});
    CHECK(mesh.uvs[mesh.uv_triangles[1][2]] == Vec2{1, 0.5F});
}

TEST_CASE("binary PLY has signed integers and UVs per face", "[mesh_file]") {
    const Mesh mesh = read_bytes(
        "a.ply",
        "ply\nformat binary_big_endian 1.0\nelement vertex 3\nproperty int16 x\n"
        "property char y\nproperty uchar z\nelement face 1\n"
        "property list uint8 ushort vertex_index\nproperty list uchar uchar texcoord\nend_header\n"
        "\xFF\xFE\xFF\xFF"
        "\1\0\0\0"
        "\0\0\1\0"
        "\3\0\2\0\1\0\0"
        "\6\0\0\1\0\0\1"s);
    CHECK(mesh.positions == std::vector<Vec3d>{{-2, -1, 255}, {256, 0, 0}, {0, 1, 0}});
    CHECK(mesh.triangles == std::vector<Triangle>{{2, 1, 0}});
    CHECK(mesh.uvs[mesh.uv_triangles[0][1]] == Vec2{1, 0});
}

TEST_CASE("a bad PLY file is refused with the place and the cause", "[mesh_file]") {
    const std::string vertices = "0 0 0\n2 0 0\n0 3 0\n";
    const auto [bytes, cause] = GENERATE_COPY(table<std::string, std::string>({
        {ply_triangle("ascii", vertices + "3 0 1 3"), "line 13: face 0: index 3 is out of range"},
        {ply_triangle("ascii", vertices + "3 0 1"), "cut short"},
        {ply_triangle("ascii", vertices + "3 0 1 2\n3 2 1 0"), "data follows"},
        {ply_triangle("ascii", "0 0 0 0\n" + vertices), "line 10: vertex 0: the line has more"},
        {ply_triangle("ascii", "0 0\n" + vertices), "line 10: vertex 0: the line has fewer"},
        {ply_triangle("ascii", "0 inf 0\n" + vertices), "not finite"},
        {ply_triangle("ascii", "0 1,5 0\n" + vertices), "\"1,5\" is not a number"},
        {ply_triangle("binary_little_endian", std::string(36, '\0') + "\3abcd"),
         "face 0: the file ends"},
        {"ply\nformat ascii 1.0\nelement vertex 99999999999\n" + ply_xyz + "end_header\n",
         "cannot fit"},
        {ply_triangle("ascii", vertices + "3 0 1 -1"), "index -1 is out of range"},
        {"ply\nformat ascii 1.0\nelement vertex 3\n" + ply_xyz + "end_header\n" + vertices,
         "point cloud"},
        {"ply\nformat ascii 1.0\n", "ends before"},
        {"solid cube\n", "not a PLY file"},
    }));
    CHECK_THAT(refusal("a.ply", bytes), Catch::Contains("a.ply: ") && Catch::Contains(cause));
}

std::string stl_facet(std::string_view corners = "vertex 0 0 0\nvertex 2 0 0\nvertex 0 3 0") {
    return fmt::format("facet normal 0 0 1\nouter loop\n{}\nendloop\nendfacet\n", corners);
}

/// The two halves of a rectangle of 2 by 3, under a header that starts as text does.
std::string binary_stl(std::uint32_t count = 2, float last = 0) {
    const auto bytes_of = [](const auto& value) {
        return std::string(reinterpret_cast<const char*>(&value), sizeof value);
    };
    return fmt::format("{:80}", "solid part") + bytes_of(count) +
           bytes_of(std::array<float, 12>{0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 3, 0}) + "ab" +
           bytes_of(std::array<float, 12>{0, 0, -1, 0, 3, 0, 2, 0, 0, 2, 3, last}) + "cd";
}

TEST_CASE("an STL file reads the same however it was saved", "[mesh_file]") {
    const std::string second = stl_facet("vertex 0 3 0\nvertex 2 0 0\nvertex 2 3 -0");
    const std::string bytes = GENERATE_COPY(
        as<std::string>(), binary_stl(), binary_stl() + "\r\n",
        binary_stl() + std::string(99, '\0'), "solid\n" + stl_facet() + second + "endsolid",
        "\xEF\xBB\xBF solid pi\xC3\xA8"
        "ce facet 1\r\n" +
            stl_facet() + "endsolid a b\r\n\r\nsolid b\r" + second + "end solid b\n\x1A",
        "SOLID A\nFACET NORMAL -1.#IND 1.#QNAN nan OUTER LOOP\tVERTEX 0 0 0 VERTEX +2.0E+000 0 0 "
        "VERTEX 0 3. 0 ENDLOOP ENDFACET\n" +
            second + "ENDSOLID A\n");
    CAPTURE(bytes);
    const Mesh mesh = read_bytes("a.STL", bytes);
    CHECK(mesh.positions == std::vector<Vec3d>{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}, {2, 3, 0}});
    CHECK(mesh.triangles == std::vector<Triangle>{{0, 1, 2}, {2, 1, 3}});
    CHECK(mesh.normal_triangles.empty());
}

TEST_CASE("a bad STL file is refused with the place and the cause", "[mesh_file]") {
    const auto text = [](std::string_view corners) {
        return "solid\n" + stl_facet(corners) + "endsolid\n";
    };
    const auto [bytes, cause] = GENERATE_COPY(table<std::string, std::string>({
        {binary_stl(3), "header: it counts 3 facets, but the file ends after 2"},
        {binary_stl(1), "header: it counts 1 facets, but the file holds 2"},
        {binary_stl(2, std::nanf("")), "facet 1: the coordinate nan is not finite"},
        {text("vertex 0 0 inf"), "line 4: the coordinate inf is not finite"},
        {text("vertex 0 0,5 0"), "line 4: \"0,5\" is not a number"},
        {text("vertex 0 0 0 0"), "line 4: expected \"endloop\", but found \"0\""},
        {text("vertex 0 0 0\nvertex 1 0 0"), "line 6: a face needs 3 corners"},
        {"solid\n" + stl_facet(), "line 8: the file ends before \"endsolid\""},
        {"solid\nendsolid\n", "there are no faces"},
        {obj_vertices, "line 1: this is not an STL file"},
    }));
    CHECK_THAT(refusal("a.stl", bytes), Catch::Contains("a.stl: " + cause));
}

TEST_CASE("a mesh that says how long it is, and is cut short at any byte, is refused",
          "[mesh_file]") {
    const auto [name, bytes] = GENERATE(table<std::string, std::string>({
        {"a.stl", binary_stl()},
        {"a.stl", "solid\n" + stl_facet() + "endsolid"},
        {"a.ply", ply_triangle("ascii", "0 0 0\n2 0 0\n0 3 0\n3 0 1 2")},
        {"a.ply",
         ply_triangle("binary_big_endian", std::string(36, '\0') + "\3" + std::string(12, '\0'))},
    }));
    CHECK(refusal(name, bytes) == "accepted");
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        CAPTURE(size);
        CHECK_THAT(refusal(name, bytes.substr(0, size)), Catch::Contains(name + ": "));
    }
}

TEST_CASE("an unknown mesh format is refused with the known ones", "[mesh_file]") {
    CHECK_THAT(refusal("a.fbx", obj_vertices), Catch::Contains(".obj, .ply, .stl, .gltf"));
}

void check_against(const MeshFacts& facts, const nlohmann::json& expected) {
    const double tolerance = expected.value("area_is_approximate", false) ? 0.03 : 1e-5;
    const auto close_to = [&](const char* key) {
        return Approx(expected.at(key).get<double>()).epsilon(tolerance);
    };
    CHECK(facts.triangles == expected.at("triangles"));
    CHECK(facts.boundary_edges == expected.at("boundary_edges"));
    CHECK(facts.area == close_to("area"));
    if (expected.contains("signed_volume")) {
        CHECK(facts.volume == close_to("signed_volume"));
    }
    for (int axis = 0; axis < 3; ++axis) {
        CHECK(facts.bounds.low[axis] == Approx(expected.at("bbox_min").at(axis).get<double>()));
        CHECK(facts.bounds.high[axis] == Approx(expected.at("bbox_max").at(axis).get<double>()));
    }
}

TEST_CASE("public meshes measure as other readers found them to", "[mesh_file][shared]") {
    const auto shared = testing::shared_folder();
    if (!shared) {
        return;
    }
    const auto expected =
        nlohmann::json::parse(read_file(*shared / "assets/formats/expected.json"));
    for (const auto& entry : expected.at("meshes").items()) {
        const std::filesystem::path path = *shared / "assets" / entry.key();
        CAPTURE(path);
        if (entry.value().at("triangles") == 0) {
            CHECK_THROWS_AS(read_mesh(path), InputError);
        } else if (!extension_of(path).starts_with(".gl")) {
            check_against(measure(read_mesh(path)), entry.value());
        }
    }
}

}  // namespace
}  // namespace pellucid
