#include "tests/support/catch.h"

#include "core/geometry/mesh_facts.h"
#include "core/geometry/mesh_normals.h"
#include "core/geometry/primitives.h"
#include "core/geometry/test_piece.h"
#include "tests/support/meshes.h"

namespace pellucid {
namespace {

using Corners = std::array<Vec3d, 3>;

Corners corners_of(const Mesh& mesh, Triangle triangle) {
    return {mesh.positions[triangle[0]], mesh.positions[triangle[1]], mesh.positions[triangle[2]]};
}

/// Closed, of genus 0, with no degenerate triangle, and with UVs in 0..1 that are nowhere mirrored.
void check_is_sound_body(const Mesh& mesh) {
    CHECK(testing::is_watertight(mesh));
    CHECK(mesh.positions.size() == mesh.triangles.size() / 2 + 2);  // Euler's formula.
    CHECK(std::ranges::all_of(mesh.triangles, [&](Triangle triangle) {
        return length(area_vector(mesh.positions, triangle)) > 1e-5;
    }));
    CHECK(std::ranges::all_of(
        mesh.uvs, [](Vec2 uv) { return std::min(uv.x, uv.y) >= 0 && std::max(uv.x, uv.y) <= 1; }));
    REQUIRE(mesh.uv_triangles.size() == mesh.triangles.size());
    CHECK(std::ranges::all_of(mesh.uv_triangles, [&](Triangle triangle) {
        const Vec2 a = mesh.uvs[triangle[1]] - mesh.uvs[triangle[0]];
        const Vec2 b = mesh.uvs[triangle[2]] - mesh.uvs[triangle[0]];
        return a.x * b.y > a.y * b.x;
    }));
}

/// The multiple of `direction` that leads from `origin` to a point of the triangle, or NaN.
double hit(Vec3d origin, Vec3d direction, const Corners& corners) {
    const Vec3d a = corners[0] - origin;
    const Vec3d b = corners[1] - origin;
    const Vec3d c = corners[2] - origin;
    const auto [low, high] = std::minmax(
        {dot(cross(a, b), direction), dot(cross(b, c), direction), dot(cross(c, a), direction)});
    const Vec3d normal = cross(b - a, c - a);
    return low * high > 0 ? dot(a, normal) / dot(direction, normal) : std::nan("");
}

/// The distance through the body along the line parallel to Z; 0 if the line misses.
double thickness_at(const Mesh& mesh, double x, double y) {
    BoundsD hits;
    for (const Triangle& triangle : mesh.triangles) {
        if (const double z = hit({x, y, 0}, {0, 0, 1}, corners_of(mesh, triangle));
            !std::isnan(z)) {
            hits.include({x, y, z});
        }
    }
    return hits.empty() ? 0 : hits.size().z;
}

bool pierces(const Corners& a, const Corners& b) {
    return std::ranges::any_of(std::array{0, 1, 2}, [&](int i) {
        const double t = hit(a[i], a[(i + 1) % 3] - a[i], b);
        return t > 0 && t < 1;
    });
}

/// Counts the crossing pairs among triangles that share no vertex, sweeping along X.
int count_self_intersections(const Mesh& mesh) {
    std::vector<std::pair<BoundsD, Triangle>> boxed;
    for (const Triangle& triangle : mesh.triangles) {
        boxed.emplace_back(measure_size(mesh.positions, {&triangle, 1}).bounds, triangle);
    }
    std::ranges::sort(boxed, {}, [](const auto& entry) { return entry.first.low.x; });
    int count = 0;
    for (auto a = boxed.begin(); a != boxed.end(); ++a) {
        for (auto b = a + 1; b != boxed.end() && b->first.low.x <= a->first.high.x; ++b) {
            if (b->first.low.y > a->first.high.y || a->first.low.y > b->first.high.y ||
                std::ranges::find_first_of(a->second, b->second) != a->second.end()) {
                continue;
            }
            const Corners first = corners_of(mesh, a->second);
            const Corners second = corners_of(mesh, b->second);
            count += pierces(first, second) || pierces(second, first) ? 1 : 0;
        }
    }
    return count;
}

TEST_CASE("the sphere is centred exactly and has a sphere's measures", "[shapes]") {
    const Mesh sphere = make_sphere(3);
    check_is_sound_body(sphere);
    const MeshFacts facts = measure(sphere);
    CHECK(facts.triangles == 36'480);
    CHECK(facts.bounds.low == Vec3d{-3, -3, -3});
    CHECK(facts.bounds.high == Vec3d{3, 3, 3});
    CHECK(facts.area == Approx(36 * pi).epsilon(3e-4));
    CHECK(facts.volume == Approx(36 * pi).epsilon(6e-4));
    CHECK(sphere.normal_triangles == sphere.triangles);
    CHECK(std::ranges::equal(sphere.positions, sphere.normals, [](Vec3d position, Vec3 normal) {
        return length(position / 3 - to_double(normal)) < 1e-7;
    }));
}

TEST_CASE("the box and the rectangle take full edges and have upright UVs", "[shapes]") {
    const Mesh box = make_box({2, 3, 5});
    check_is_sound_body(box);
    CHECK(measure(box).area == Approx(62));
    CHECK(measure(box).volume == Approx(30));
    for (std::size_t face = 0; face < 12; ++face) {
        const bool is_side = area_vector(box.positions, box.triangles[face]).y == 0;
        for (int k = 0; is_side && k < 3; ++k) {
            CHECK(box.positions[box.triangles[face][k]].y ==
                  3 * box.uvs[box.uv_triangles[face][k]].y - 1.5);
        }
    }
    const Mesh rectangle = make_rectangle(2, 3);
    CHECK(area_vector(rectangle.positions, rectangle.triangles[0]) == Vec3d{0, 0, 3});
    CHECK(measure(rectangle).bounds.high == Vec3d{1, 1.5, 0});
    CHECK(measure(rectangle).boundary_edges == 4);
}

TEST_CASE("smooth normals on a box are diagonal, however its faces are cut", "[shapes]") {
    const Mesh box = make_box({2, 3, 5});
    Mesh soup;
    for (const Triangle& triangle : box.triangles) {
        const std::uint32_t first = soup.positions.size();
        std::ranges::copy(corners_of(box, triangle), std::back_inserter(soup.positions));
        soup.triangles.push_back({first, first + 1, first + 2});
    }
    compute_smooth_normals(soup);
    for (std::size_t corner = 0; corner < 36; ++corner) {
        const Vec3d p = soup.positions[corner];
        const Vec3 normal = soup.normals[soup.normal_triangles[corner / 3][corner % 3]];
        CHECK(length(to_double(normal) - normalize(Vec3d{p.x / 2, p.y / 3, p.z / 5})) < 1e-6);
    }
}

TEST_CASE("the test piece is a sound body", "[shapes]") {
    const Mesh piece = make_test_piece();
    check_is_sound_body(piece);
    CHECK(count_self_intersections(piece) == 0);
    CHECK(piece.triangles.size() <= 100'000);
    CHECK(measure(piece).volume > 0);
    CHECK(measure(piece).bounds.size().x == Approx(60).margin(5));
}

TEST_CASE("the test piece is 25 mm thick in the body and 0.5 mm at the rim of its tail",
          "[shapes]") {
    const Mesh piece = make_test_piece();
    CHECK(thickness_at(piece, 12, -9) > 25);
    const Vec3d tip = std::ranges::min(piece.positions, {}, &Vec3d::x);
    double thinner = thickness_at(piece, tip.x + 0.3, tip.y);  // Just past the rounded edge.
    CHECK(thinner == Approx(0.5).margin(0.03));
    for (const double inward : {2.0, 4.0, 8.0}) {
        const double thickness = thickness_at(piece, tip.x + inward, tip.y - inward);
        CHECK(thickness > thinner);
        CHECK(thickness < 2);
        thinner = thickness;
    }
}

TEST_CASE("the test piece stands with its centre of mass over a flat base", "[shapes]") {
    const Mesh piece = make_test_piece();
    const MeshFacts facts = measure(piece);
    BoundsD base;
    Vec3d centre_of_mass;
    for (const Triangle& triangle : piece.triangles) {
        const auto [a, b, c] = corners_of(piece, triangle);
        centre_of_mass += (a + b + c) / 4 * (dot(a, cross(b, c)) / 6 / facts.volume);
        if (a.y < facts.bounds.low.y + 0.1) {
            base.include(a);
        }
    }
    CHECK(std::min(base.size().x, base.size().z) > 10);
    CHECK(std::hypot(centre_of_mass.x - base.centre().x, centre_of_mass.z - base.centre().z) < 4);
}

}  // namespace
}  // namespace pellucid
