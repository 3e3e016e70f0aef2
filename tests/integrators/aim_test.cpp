// A connection must know of every way by which a sun gets to a point. One that it misses is found
// by chance once in some 100,000 tries, as a firefly: too seldom for a render to show in a test.

#include <fmt/core.h>

#include "integrators/connection/aim_density.h"
#include "tests/integrators/models.h"
#include "tests/integrators/props.h"

namespace pellucid::testing {
namespace {

/// Follows rays of a light forwards into a body with sigma_t = 1. Returns the most that a
/// connection back along one of them would give, as a multiple of the light's irradiance.
float brightest_connection(const World& world, const Goal& light) {
    const Cone& sun = light.cone;
    const Bounds& bounds = world.geometry().bounds();
    const float radius = length(bounds.size()) / 2;
    const Frame frame(sun.axis);
    Random random(1);
    float brightest = 0;
    for (int followed = 0; followed < 4000;) {
        const Vec3 start = frame.to_world(sample_unit_disc(random.uniform2())) + sun.axis * 2;
        Ray ray{bounds.centre() + start * radius, -sun.sample(random.uniform2())};
        if (light.centre) {
            ray = {*light.centre, -Cone{sun.axis, 0.5F}.sample(random.uniform2())};
        }
        const std::optional<Hit> hit = world.first_hit(ray, {});
        if (!hit) {
            continue;
        }
        const Crossing way_in = world.crossing(*hit, ray.direction, {}).value();
        const float cosine = -dot(ray.direction, way_in.point.normal);
        const Ray inside = way_in.point.leave(
            refract(-ray.direction, way_in.point.normal, way_in.eta), 6 * random.uniform());
        if (cosine <= 0 || dot(inside.direction, way_in.point.face_normal) >= 0 ||
            world.geometry().intersect(inside)) {
            continue;
        }
        ++followed;

        const Vec3 position = inside.at(inside.reach);
        const Layers layers = world.layers_in(way_in.beyond);
        const Aims aims = find_aims(world, {position, way_in.beyond, layers},
                                    {light.seen_from(position), light.centre}, true);
        const float radiance =
            (1 - fresnel(cosine, way_in.eta)) * std::exp(-inside.reach) / sun.solid_angle();
        brightest = std::max(brightest, radiance / AimDensity(aims).density(-inside.direction));
    }
    return brightest;
}

TEST_CASE("no way in for a small light is left to chance", "[connection]") {
    const ScratchFolder folder;
    Mesh lumpy = globe(4, 12, 24);
    for (Vec3d& position : lumpy.positions) {
        position = position * (1 + 0.1 * std::sin(7 * position.x + 11 * position.y * position.z));
    }
    lumpy.normals.clear();
    const bool is_smooth = GENERATE(false, true);
    const std::string shading = fmt::format(R"("shading": "{}")", is_smooth ? "smooth" : "flat");
    const Mesh mesh = GENERATE_COPY(globe(2, 8, 16), lumpy);
    CAPTURE(shading, mesh.triangles.size());
    const Scene scene = TestScene{.material = random_walk(grey(0.9F, 0.1F), 1.4),
                                  .shapes = list_of({mesh_shape(folder, mesh, shading)})}
                            .load();
    const Cone sun = Cone::of_angle(normalize(Vec3{0.5F, 0.7F, -0.3F}), radians(0.265F));
    // A way that is missed gives 10,000 to 1,000,000. Smooth lumps focus the sun, and are aimed at
    // less sharply, as they send it to a point by dozens of ways.
    const float limit = is_smooth ? 1000 : 20;
    CHECK(brightest_connection(scene.world, {sun}) < limit);
    CHECK(brightest_connection(scene.world, {sun, sun.axis * 7}) < limit);
}

}  // namespace
}  // namespace pellucid::testing
