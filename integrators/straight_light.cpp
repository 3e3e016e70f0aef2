#include "integrators/straight_light.h"

#include "core/geometry/strata.h"

namespace pellucid {
namespace {

/// Whether a face parts its body from the air, with no other surface flush against it.
bool is_alone(const World& world, const Hit& hit, Vec3 direction, const Enclosure& here) {
    if (!world.geometry().has_neighbours(hit.shape)) {
        return true;
    }
    const std::optional<Crossing> crossing = world.crossing(hit, direction, here);
    return crossing && world.foremost(hit, direction).shape == hit.shape &&
           (hit.from_outside ? !crossing->beyond.is_nested() : crossing->beyond.is_air());
}

}  // namespace

Rgb transmittance_in_body(const Geometry& geometry, Ray ray, std::uint32_t body,
                          const Layers& layers, int layer, const Cell& cell) {
    constexpr float opaque = 30;
    Rgb optical_depth;
    while (layers.size() > 1 && min_channel(optical_depth) < opaque) {
        const auto exit =
            leave_stratum(geometry, ray, {body, layers.top(layer), layers[layer].bottom}, cell);
        if (!exit) {
            break;
        }
        optical_depth += layers[layer].medium.sigma_t() * exit->distance;
        ray = {ray.at(exit->distance), ray.direction, ray.reach - exit->distance};
        layer += exit->step;
    }
    return exp(-(optical_depth + layers[layer].medium.sigma_t() * ray.reach));
}

std::optional<StraightPassage> pass_bare_body(const World& world, const Ray& ray,
                                              const Hit& entry) {
    if (!entry.from_outside || !is_bare(world.material_of(entry.shape))) {
        return std::nullopt;
    }
    const Geometry& geometry = world.geometry();
    Enclosure inside;
    inside.enter(geometry, {entry.shape, entry.triangle, entry.barycentric});
    const std::optional<Hit> exit = world.first_hit(ray, inside, just_past(entry));
    if (!exit || exit->shape != entry.shape || exit->from_outside ||
        !is_alone(world, entry, ray.direction, {}) ||
        !is_alone(world, *exit, ray.direction, inside)) {
        return std::nullopt;
    }
    float length = exit->distance - entry.distance;
    for (const std::uint32_t triangle : {entry.triangle, exit->triangle}) {
        length =
            geometry.shape(entry.shape).face(triangle).distance_in_medium(ray.direction, length);
    }
    const Ray across = geometry.surface(entry, false).leave(ray.direction, length);
    return StraightPassage{
        *exit, transmittance_in_body(geometry, across, entry.shape, world.layers_in(inside), 0)};
}

}  // namespace pellucid
