#include "core/geometry/lathe.h"

#include "tests/support/catch.h"

#include "core/error.h"
#include "core/geometry/mesh_facts.h"
#include "tests/support/meshes.h"

namespace pellucid {
namespace {

constexpr double exact_pi = std::numbers::pi;

/// Points on a circle about (centre, 0), from its bottom.
std::vector<Vec3d> arc(double centre, double radius, int steps, double degrees) {
    std::vector<Vec3d> points;
    for (int i = 0; i <= steps; ++i) {
        const double angle = radians(degrees * i / steps);
        const auto rounded = [](double x) { return std::round(x * 1e9) / 1e9; };
        points.push_back(
            {rounded(centre + radius * std::sin(angle)), rounded(-radius * std::cos(angle))});
    }
    return points;
}

TEST_CASE("a lathe encloses the volume of its profile, whichever way that runs", "[lathe]") {
    auto [profile, is_smooth, volume] = GENERATE(table<std::vector<Vec3d>, bool, double>({
        {{{0, 0}, {2, 0}, {2, 5}, {0, 5}}, false, 20 * exact_pi},
        {{{0, 0}, {2, 0}, {2, 0}, {2, 5}, {2, 5}, {0, 5}}, true, 20 * exact_pi},
        {{{0, 1}, {3, 1}, {0, 5}}, false, 12 * exact_pi},
        {arc(0, 3, 8, 180), true, 36 * exact_pi},  // Its chords alone hold 4% less.
        {arc(5, 1, 16, 360), true, 10 * exact_pi * exact_pi},
    }));
    if (GENERATE(false, true)) {
        std::ranges::reverse(profile);
    }
    const Mesh mesh = make_lathe(profile, is_smooth, 128);
    CHECK(testing::is_watertight(mesh));
    CHECK(measure(mesh).volume == Approx(volume).epsilon(0.002));

    double least_agreement = 1;
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        const Vec3d outward = normalize(area_vector(mesh.positions, mesh.triangles[face]));
        for (const std::uint32_t normal : mesh.normal_triangles[face]) {
            least_agreement =
                std::min(least_agreement, dot(outward, to_double(mesh.normals[normal])));
        }
    }
    CHECK(least_agreement > std::cos(radians(3.0)));
}

TEST_CASE("a smooth lathe keeps a flat foot, and measures v along its profile", "[lathe]") {
    const std::vector<Vec3d> cup{{0, 0}, {3, 0}, {4, 1}, {4, 9}};
    const BoundsD bounds = measure(make_lathe(cup, true, 16)).bounds;
    CHECK(bounds.low.y == Approx(0).margin(1e-12));
    CHECK(bounds.high.x == Approx(4));

    const Mesh can = make_lathe(std::vector<Vec3d>{{0, 0}, {1, 0}, {1, 3}}, false, 4);
    for (std::size_t corner = 0; corner < 3 * can.triangles.size(); ++corner) {
        const Vec3d p = can.positions[can.triangles[corner / 3][corner % 3]];
        const Vec2 uv = can.uvs[can.uv_triangles[corner / 3][corner % 3]];
        CHECK(uv.y == Approx((std::hypot(p.x, p.z) + p.y) / 4));
        CHECK((p.z < 0.5 || uv.x == 0.5F));
    }
    CHECK_THROWS_AS(make_lathe(std::vector<Vec3d>{{0, 0}, {0, 1}}, false, 8), InputError);
}

}  // namespace
}  // namespace pellucid
