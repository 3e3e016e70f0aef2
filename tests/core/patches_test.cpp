// The SIMD queries of a shape's triangles, against Embree and against closed forms.

#include "tests/support/catch.h"

#include "core/geometry/distance_field.h"
#include "core/geometry/primitives.h"
#include "core/sampling/random.h"
#include "core/sampling/warp.h"
#include "tests/integrators/models.h"

namespace pellucid::testing {
namespace {

std::vector<Shape> one_body(Mesh mesh) {
    std::vector<Shape> shapes;
    shapes.emplace_back(std::move(mesh), Placement{}).is_body = true;
    return shapes;
}

TEST_CASE("a patch tree finds the distance to a box", "[patches]") {
    const Geometry box(one_body(make_box({2, 4, 6})));
    Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const Vec3 point = Cone{}.sample(random.uniform2()) * (5 * random.uniform());
        const Vec3 beyond = abs(point) - Vec3{1, 2, 3};
        const float expected =
            max_component(beyond) < 0 ? -max_component(beyond) : length(max(beyond, Vec3{}));
        float nearest = infinity;
        box.patches(0).visit_near(point, nearest, [&](const Cluster&, const Row& distances) {
            return nearest = std::min(nearest, std::ranges::min(distances));
        });
        REQUIRE(nearest == Approx(expected).margin(1e-5));
    }
}

TEST_CASE("a cell's clearing and list agree with the BVH", "[patches]") {
    Mesh lumpy = globe(10, 40, 80);
    for (Vec3d& position : lumpy.positions) {
        position = position * (1 + 0.08 * std::sin(position.x) * std::sin(position.y + position.z));
    }
    const Geometry geometry(one_body(lumpy));
    const DistanceField field(geometry);
    const Stratum stratum{.resolution = 0.5F};
    Random random(2);
    int passed = 0;
    int listed_hits = 0;
    for (int i = 0; i < 40'000; ++i) {
        const Vec3 origin = Cone{}.sample(random.uniform2()) * (8 + 3 * random.uniform());
        Ray flight{origin, Cone{}.sample(random.uniform2()), 1.5F * random.uniform()};
        if (i % 4 == 0) {  // Straight at a vertex, where a ray might slip through.
            const std::optional<Hit> above = geometry.intersect({origin, normalize(origin)});
            const Vec3 corner = geometry.shape(0).corners(above ? above->triangle : 0)[0];
            flight.direction = normalize(corner - origin);
        }
        if (!geometry.encloses(0, origin)) {
            continue;
        }
        const std::optional<Hit> expected = geometry.intersect(flight);
        const Cell& cell = field.around(flight, stratum);
        if (cell.clearing(origin, stratum).lets_pass(flight)) {
            ++passed;
            REQUIRE(!expected);
        } else if (cell.can_trace(flight, 0) && expected && i % 4 != 0) {
            ++listed_hits;
            const Hit hit = cell.first_exit(flight).value();
            REQUIRE(length(geometry.surface(hit).position - flight.at(expected->distance)) < 2e-3F);
        } else if (cell.can_trace(flight, 0) && expected &&
                   !geometry.encloses(
                       0, flight.at(flight.reach - 1e-3F))) {  // It does not just touch.
            REQUIRE(cell.first_exit(flight));
        }
    }
    CHECK(passed > 10'000);
    CHECK(listed_hits > 1000);
}

TEST_CASE("the quick functions are as good as a float", "[math]") {
    double exp_error = 0;
    double circle_error = 0;
    double angle_error = 0;
    for (int i = -20'000; i <= 20'000; ++i) {
        const float x = static_cast<float>(i) / 250;
        exp_error = std::max(exp_error, std::abs(quick_exp(x) / std::exp(double{x}) - 1));
        const float turn = static_cast<float>(i) / 9973;
        const double cosine = std::cos(2 * std::numbers::pi * turn);
        const double sine = std::sin(2 * std::numbers::pi * turn);
        const Vec2 point = on_unit_circle(turn);
        circle_error = std::max(circle_error, std::hypot(point.x - cosine, point.y - sine));
        angle_error = std::max(angle_error, std::abs(quick_atan2(point.y, point.x) -
                                                     std::atan2(double{point.y}, double{point.x})));
    }
    CHECK(exp_error < 4e-7);
    CHECK(circle_error < 5e-7);
    CHECK(angle_error < 5e-7);
    CHECK(quick_exp(0) == 1);
    CHECK(quick_exp(-infinity) == 0);
}

}  // namespace
}  // namespace pellucid::testing
