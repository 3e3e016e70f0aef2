#include "core/geometry/repair.h"

#include "tests/support/catch.h"

#include "core/geometry/mesh_edit.h"
#include "core/geometry/mesh_facts.h"
#include "core/geometry/primitives.h"
#include "core/io/mesh_file.h"
#include "tests/support/files.h"
#include "tests/support/meshes.h"

namespace pellucid {
namespace {

/// Adds the triangles of `part`. A scale with one or three negative factors winds them inward.
void add(Mesh& mesh, const Mesh& part, Vec3d offset = {}, Vec3d scale = {1, 1, 1}) {
    const std::uint32_t first = mesh.positions.size();
    for (const auto& [x, y, z] : part.positions) {
        mesh.positions.push_back(Vec3d{x * scale.x, y * scale.y, z * scale.z} + offset);
    }
    for (const auto& [a, b, c] : part.triangles) {
        mesh.triangles.push_back({first + a, first + b, first + c});
    }
}

Mesh cube(double side) { return make_box({side, side, side}); }

Mesh reversed(Mesh mesh, std::size_t stride = 1) {
    for (std::size_t face = 0; face < mesh.triangles.size(); face += stride) {
        flip_triangle(mesh, face);
    }
    return mesh;
}

/// Repairs the mesh, checks that it then holds `volume`, and returns what was done.
std::string close_and_check(Mesh& mesh, double volume) {
    const Repairs repairs = close_body(mesh);
    CHECK(testing::is_watertight(mesh));
    CHECK(measure(mesh).volume == Approx(volume).epsilon(1e-3));
    Mesh again = mesh;
    CHECK(describe(close_body(again)).empty());
    CHECK(again.cap_count == mesh.cap_count);
    return describe(repairs);
}

TEST_CASE("a reversed sphere becomes the clean one", "[repair]") {
    const Mesh clean = make_sphere(3);
    const std::size_t stride = GENERATE(1, 10);
    Mesh mesh = reversed(clean, stride);
    if (GENERATE(false, true)) {
        std::ranges::transform(mesh.normals, mesh.normals.begin(), std::negate());
    }
    CHECK(close_body(mesh).turned_faces == clean.triangles.size() / stride);
    CHECK((mesh.positions == clean.positions && mesh.triangles == clean.triangles &&
           mesh.uv_triangles == clean.uv_triangles));
    CHECK(std::ranges::equal(mesh.normal_triangles, clean.normal_triangles, [&](auto a, auto b) {
        return std::ranges::equal(
            a, b, [&](auto i, auto j) { return mesh.normals[i] == clean.normals[j]; });
    }));
}

TEST_CASE("loose triangles are welded, and only cracks are worth telling", "[repair]") {
    const double crack = GENERATE(0.0, 1e-7);
    Mesh mesh;
    Mesh face = cube(2);
    for (const Triangle& triangle : cube(2).triangles) {
        face.triangles = {triangle};
        add(mesh, face, {crack * static_cast<double>(mesh.triangles.size()), 0, 0});
    }
    CHECK(close_and_check(mesh, 8) == (crack > 0 ? "welded 28 vertices across cracks" : ""));
    CHECK(mesh.positions.size() == 8);
}

TEST_CASE("faces that add nothing to a body are dropped", "[repair]") {
    Mesh mesh;
    add(mesh, cube(2));
    SECTION("collapsed and repeated") {
        mesh.triangles.push_back({0, 0, 1});
        mesh.triangles.push_back(mesh.triangles[3]);
        CHECK(close_and_check(mesh, 8) == "dropped 1 collapsed face, dropped 1 duplicate face");
    }
    SECTION("the back of a double-sided surface") {
        add(mesh, reversed(cube(2)));
        CHECK(close_and_check(mesh, 8) == "dropped 12 duplicate faces");
    }
    SECTION("a loose sheet, and one that hangs from an edge") {
        add(mesh, make_rectangle(9, 9), {0, 0, 5});
        add(mesh, make_rectangle(2, 2), {2, 0, 1});
        CHECK(close_and_check(mesh, 8) == "dropped 4 faces that enclose nothing");
    }
    CHECK(mesh.triangles == cube(2).triangles);
}

TEST_CASE("only an inward part wholly inside another is a cavity", "[repair]") {
    Mesh mesh;
    add(mesh, make_sphere(3));
    const double ball = 36 * pi;
    SECTION("a hollow ball") {
        add(mesh, reversed(cube(2)));
        CHECK(close_and_check(mesh, ball - 8).empty());
    }
    SECTION("a hollow ball with an island, reversed as a whole") {
        add(mesh, reversed(cube(2)));
        add(mesh, cube(1));
        mesh = reversed(mesh);
        close_and_check(mesh, ball - 8 + 1);
    }
    SECTION("an outward part inside") {
        add(mesh, cube(2));
        CHECK(close_and_check(mesh, ball + 8).empty());
    }
    SECTION("an inward part whose corners stick out") {
        add(mesh, reversed(cube(4)));
        CHECK(close_and_check(mesh, ball + 64) == "turned 12 faces outward");
    }
}

TEST_CASE("cubes that touch both survive", "[repair]") {
    const Vec3d offset = GENERATE(Vec3d{1, 0, 0}, Vec3d{1, 1, 0}, Vec3d{1, 1, 1});
    const Vec3d scale =
        GENERATE(Vec3d{1, 1, 1}, Vec3d{-1, 1, 1}, Vec3d{1, -1, 1}, Vec3d{-1, -1, 1});
    CAPTURE(offset.y, offset.z, scale.x, scale.y);
    Mesh mesh;
    add(mesh, cube(1));
    add(mesh, cube(1), offset, scale);
    close_and_check(mesh, 2);
    CHECK(mesh.triangles.size() == 24);
    CHECK(mesh.cap_count == 0);
}

TEST_CASE("a block of cubes needs no repair", "[repair]") {
    Mesh mesh;
    for (const double x : {0, 1, 2}) {
        for (const double y : {0, 1, 2}) {
            for (const double z : {0, 1, 2}) {
                add(mesh, cube(1), {x, y, z});
            }
        }
    }
    CHECK(close_and_check(mesh, 27).empty());
    mesh = reversed(mesh);
    close_and_check(mesh, 27);
}

TEST_CASE("a hemisphere is capped with a disc", "[repair]") {
    Mesh mesh = reversed(make_sphere(3));
    std::vector<bool> upper;
    for (const auto& [a, b, c] : mesh.triangles) {
        upper.push_back((mesh.positions[a] + mesh.positions[b] + mesh.positions[c]).y > 0);
    }
    remove_triangles(mesh, upper);
    CHECK(close_and_check(mesh, 18 * pi) == "turned 18240 faces outward, capped 1 hole");
    CHECK(measure_size(mesh.positions, std::span(mesh.triangles).last(mesh.cap_count)).area ==
          Approx(9 * pi).epsilon(1e-3));
    CHECK(mesh.normal_triangles.size() == mesh.triangles.size());
    CHECK(mesh.uv_triangles.size() == mesh.triangles.size());
}

TEST_CASE("caps stay within a concave hole", "[repair]") {
    // A tube of height 1 over a star: wedges between radii 1 and 2, each of area sin(step).
    const std::uint32_t corners = GENERATE(10, 400);
    const double step = radians(360.0 / corners);
    Mesh mesh;
    for (std::uint32_t i = 0; i < corners; ++i) {
        const Vec3d foot = Vec3d{std::cos(i * step), std::sin(i * step), 0} * (1 + i % 2);
        mesh.positions.insert(mesh.positions.end(), {foot, foot + Vec3d{0, 0, 1}});
        const std::uint32_t next = 2 * ((i + 1) % corners);
        mesh.triangles.insert(mesh.triangles.end(),
                              {{2 * i, next, next + 1}, {2 * i, next + 1, 2 * i + 1}});
    }
    const double wall = measure(mesh).area;
    const double star = corners * std::sin(step);
    CHECK(close_and_check(mesh, star) == "capped 2 holes");
    CHECK(measure(mesh).area - wall == Approx(2 * star));
}

TEST_CASE("a surface without an inside is refused", "[repair]") {
    Mesh quad = make_rectangle(1, 1);
    quad.positions[0].z = GENERATE(0.0, 0.2);
    CHECK_THROWS_WITH(close_body(quad), Catch::Contains("encloses no volume"));

    Mesh sheet;
    add(sheet, make_rectangle(1, 1));
    add(sheet, make_rectangle(1, 1), {1, 0, 0});
    CHECK_THROWS_WITH(close_body(sheet), Catch::Contains("encloses no volume"));

    Mesh moebius;
    moebius.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
    moebius.triangles = {{0, 1, 2}, {1, 2, 3}, {2, 3, 4}, {3, 4, 0}, {4, 0, 1}};
    CHECK_THROWS_WITH(close_body(moebius), Catch::Contains("one-sided"));
}

TEST_CASE("the bunny's five holes are capped", "[repair][shared]") {
    const auto shared = testing::shared_folder();
    if (!shared) {
        return;
    }
    Mesh bunny = read_mesh(*shared / "assets/meshes/stanford-bunny.obj");
    const double open_area = measure(bunny).area;
    CHECK(describe(close_body(bunny)) == "capped 5 holes");
    CHECK(testing::is_watertight(bunny));
    CHECK(bunny.cap_count == 223 - 2 * 5);  // A loop of n edges takes n - 2 triangles.
    CHECK(measure(bunny).area < 1.03 * open_area);
}

}  // namespace
}  // namespace pellucid
