#include <fmt/core.h>

#include <regex>

#include "core/geometry/mesh_facts.h"
#include "core/textures/host.h"
#include "tests/support/files.h"
#include "tests/support/meshes.h"
#include "tests/support/scenes.h"

namespace pellucid {
namespace {

using Catch::Contains;
using testing::TestScene;

/// One shape, in mm about the origin.
struct Displaced : TestScene {
    Displaced(const std::string& shape, const std::string& displacement) {
        shapes = fmt::format(R"([{{{}, "material": "subject", "displacement": {}}}])", shape,
                             displacement);
    }
};

Mesh mesh_of(const Scene& scene) {
    const Shape& shape = scene.world.geometry().shape(0);
    Mesh mesh;
    mesh.triangles = shape.triangles();
    std::ranges::transform(shape.positions(), std::back_inserter(mesh.positions), to_double);
    mesh.positions.pop_back();
    return mesh;
}

double longest_edge(const Mesh& mesh, double from_x = -1e9, double to_x = 1e9) {
    double longest = 0;
    for (const Triangle& triangle : mesh.triangles) {
        for (int i = 0; i < 3; ++i) {
            const Vec3d a = mesh.positions[triangle[i]];
            const Vec3d b = mesh.positions[triangle[(i + 1) % 3]];
            const bool counts = std::min(a.x, b.x) >= from_x && std::max(a.x, b.x) <= to_x;
            longest = std::max(longest, counts ? length(a - b) : 0);
        }
    }
    return longest;
}

SurfacePoint seen_from_above(const Scene& scene, float x, float y) {
    return scene.world.surface(scene.world.geometry().intersect({{x, y, 99}, {0, 0, -1}}).value());
}

TEST_CASE("a displaced cube has no crack, and vanishes in a furnace", "[displacement]") {
    // Its six UV islands disagree at every seam. At a height of 8 it also passes through itself.
    const auto [space, height] =
        GENERATE(table<std::string, double>({{"uv", 0.5}, {"uv", 8}, {"object", -3}}));
    Displaced cube(R"("type": "box", "size": [10, 10, 10])",
                   fmt::format(R"({{"hump": {{"type": "noise", "space": "{}", "frequency": {}}},
                                    "midlevel": 0.5, "height": {}, "edge": 0.5}})",
                               space, space == "uv" ? 5.3 : 0.53, height));
    cube.material = R"({"type": "random_walk", "medium": {"sigma_s": 0.5, "sigma_a": 0}})";
    cube.camera =
        R"({"type": "orthographic", "position": [20, 15, 25], "look_at": [0, 0, 0], "height": 14})";
    const Scene scene = cube.load();
    const Mesh mesh = mesh_of(scene);
    CHECK(testing::is_watertight(mesh));
    CHECK(measure(mesh).boundary_edges == 0);
    CHECK(measure(mesh).area > 605);
    testing::check_mean(scene, Rgb{1.0F}, 0.002);
}

TEST_CASE("the ripple's vertices and normals follow its formula", "[displacement]") {
    // Heights are in object units, so a scale of 30 along Z makes 0.1 into 3 mm.
    const std::string method = GENERATE("both", "geometry", "bump");
    const Scene scene =
        Displaced(
            R"("type": "rectangle", "transform": [{"scale": [100, 100, 30]}])",
            fmt::format(
                R"({{"hump": {{"type": "ripple"}}, "height": -0.1, "method": "{}", "edge": {}}})",
                method, method == "geometry" ? 0.3 : 0.6))
            .load();
    const auto height = [](double x, double y) {
        const double half_turn = std::numbers::pi;
        return -3 * std::sin(2 * half_turn * 5 * std::hypot(x, y) / 100) *
               std::sin(2 * half_turn * 5 * std::atan2(y, x) / half_turn);
    };
    for (const auto& [x, y] : {Vec2{31, 7}, Vec2{-22, 28}, Vec2{13, -41}}) {
        const SurfacePoint point = seen_from_above(scene, x, y);
        CHECK(point.position.z == Approx(method == "bump" ? 0 : height(x, y)).margin(0.03));
        const double step = 1e-4;
        const Vec3d normal = normalize(Vec3d{height(x - step, y) - height(x + step, y),
                                             height(x, y - step) - height(x, y + step), 2 * step});
        CHECK(length(to_double(point.normal) - normal) < 0.01);
        CHECK(message_at(point.site, "hump").value()[0] == Approx(height(x, y) / -3).margin(1e-3));
    }
}

TEST_CASE("detail finer than the dicing is left to the normals", "[displacement]") {
    const Scene scene =
        Displaced(R"("type": "rectangle", "size": 8)",
                  R"({"hump": {"type": "sine", "frequency": 50}, "height": 0.01, "edge": 1,
                                      "publish": {"wet": 0.3}})")
            .load();
    CHECK(scene.world.geometry().bounds().size().z < 1e-6);
    const SurfacePoint point = seen_from_above(scene, 0, 0.1F);
    CHECK(point.normal.x / point.normal.z == Approx(-0.01 * 2 * pi * 50 / 8).epsilon(0.002));
    CHECK(message_at(point.site, "wet").value()[0] == 0.3F);
}

TEST_CASE("an even height keeps a box's faces flat and its edges sharp", "[displacement]") {
    const double height = GENERATE(1.0, -0.5);
    const MeshFacts facts =
        measure(mesh_of(Displaced(R"("type": "box", "size": [10, 10, 10])",
                                  fmt::format(R"({{"hump": 1, "height": {}, "edge": 1}})", height))
                            .load()));
    CHECK(facts.volume == Approx(std::pow(10 + 2 * height, 3)));
    CHECK(facts.area == Approx(6 * square(10 + 2 * height)));
}

TEST_CASE("dicing in pixels follows the distance, and opens no crack", "[displacement]") {
    Displaced bar(R"("type": "box", "size": [200, 4, 4])", R"({"hump": 0, "edge_pixels": 1})");
    bar.camera =
        R"({"type": "perspective", "position": [120, 0, 0], "look_at": [0, 0, 0], "fov": 90})";
    bar.side = 100;  // A pixel is a fiftieth of the distance.
    const Mesh mesh = mesh_of(bar.load());
    CHECK(testing::is_watertight(mesh));
    CHECK(longest_edge(mesh, 90, 100) == Approx(0.45).margin(0.16));
    CHECK(longest_edge(mesh, -100, -80) == Approx(3.3).margin(1.1));
}

TEST_CASE("a displaced open mesh is capped before it is diced", "[displacement]") {
    Displaced cup(R"("type": "lathe", "profile": [[0, -3], [3, -3], [3, 3]], "segments": 12)",
                  R"({"hump": {"type": "noise"}, "height": 0.4, "edge": 0.5})");
    cup.material = R"({"type": "random_walk", "medium": {"sigma_s": 0.5, "sigma_a": 0}})";
    const Scene scene = cup.load();
    CHECK(scene.world.geometry().shape(0).has_caps());
    CHECK(testing::is_watertight(mesh_of(scene)));
    testing::check_mean(scene, Rgb{1.0F}, 0.002);
}

TEST_CASE("dicing past the budget is refused, with an edge that just fits", "[displacement]") {
    const auto ball = [](const std::string& edge) {
        return Displaced(
            R"("type": "lathe", "profile": [[0, 0], [7, 2], [5, 9], [0, 11]], "segments": 9)",
            fmt::format(R"({{"hump": 0, "edge": {}, "max_triangles": 20000}})", edge));
    };
    std::string message;
    try {
        static_cast<void>(ball("1e-9").load());
    } catch (const InputError& error) {
        message = error.what();
    }
    std::smatch found;
    REQUIRE(std::regex_search(message, found, std::regex(R"("edge": ([0-9.]+) would fit)")));
    const double edge = std::stod(found[1]);
    const Mesh mesh = mesh_of(ball(found[1]).load());
    CHECK(mesh.triangles.size() <= 20000);
    CHECK(longest_edge(mesh) <= edge * 1.0001);
    CHECK_THROWS_WITH(ball(std::to_string(edge * 0.9)).load(), Contains("budget of 20000"));
}

TEST_CASE("subdivision reaches the known limit points", "[displacement]") {
    const testing::ScratchFolder folder;
    const auto subdivided = [&](const std::string& shape, const std::string& scheme) {
        return mesh_of(
            TestScene{.shapes = fmt::format(
                          R"([{{{}, "material": "subject", "subdivision": "{}", "levels": 3}}])",
                          shape, scheme)}
                .load());
    };
    const auto file = [&](const std::string& obj) {
        return R"("type": "mesh", "file": )" + in_quotes(folder.write("cage.obj", obj).string());
    };
    // A corner of the cube [-1, 1]^3 goes to (9 v + 4 sum e + sum f) / 24 = v / 2, and the middle
    // of a face to 68 / 81. Cut into triangles, the cube would give neither.
    const std::string cube =
        GENERATE(std::string(),
                 std::string("v -1 -1 -1\nv 1 -1 -1\nv -1 1 -1\nv 1 1 -1\nv -1 -1 1\nv 1 -1 1\nv "
                             "-1 1 1\nv 1 1 1\nv 1 1 1\n"
                             "f 6 2 4 8\nf 1 5 7 3\nf 7 9 4 3\nf 1 2 6 5\nf 5 6 8 7\nf 2 1 3 4\n"));
    const Mesh rounded = subdivided(
        cube.empty() ? R"("type": "box", "size": [2, 2, 2])" : file(cube), "catmull_clark");
    CHECK(testing::is_watertight(rounded));
    CHECK(measure(rounded).bounds.high.x == Approx(68.0 / 81));
    CHECK(std::ranges::count(rounded.positions, Vec3d{0.5, 0.5, 0.5}) == 1);

    // Loop's weight for four neighbours is 31 / 256, so a vertex keeps 1 / (1 + 4 * 31 / 96).
    const Mesh octahedron = subdivided(
        file("v 1 0 0\nv 0 1 0\nv 0 0 1\nv -1 0 0\nv 0 -1 0\nv 0 0 -1\nf 1 2 3\nf 2 4 3\n"
             "f 4 5 3\nf 5 1 3\nf 2 1 6\nf 4 2 6\nf 5 4 6\nf 1 5 6\n"),
        "loop");
    CHECK(measure(octahedron).bounds.high.x == Approx(24.0 / 55));
}

TEST_CASE("a fault in a displacement is named", "[displacement]") {
    const auto [displacement, message] = GENERATE(table<std::string, std::string>({
        {R"({"edge": 1})", R"(/shapes/0/displacement: "hump" is missing)"},
        {R"({"hump": 1, "edge": 1, "edge_pixels": 1})", "either"},
        {R"({"hump": 1, "edge": 1, "max_triangles": 5})", "even undiced"},
        {R"({"hump": 1, "height": 1e12, "edge": 1})", "1,000 km"},
        {R"({"hump": {"type": "message"}})", R"(/hump: the message "hump" depends on itself)"},
        {R"({"hump": {"type": "message", "name": "wet"},
             "publish": {"wet": {"type": "mix", "a": {"type": "message"}}}})",
         "in a cycle"},
    }));
    CHECK_THROWS_WITH(Displaced(R"("type": "box")", displacement).load(), Contains(message));
}

}  // namespace
}  // namespace pellucid
