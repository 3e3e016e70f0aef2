#include "integrators/world.h"

#include "core/geometry/strata.h"

namespace pellucid {

Layers World::layers_in(const Enclosure& enclosure) const {
    const auto [body, uv] = enclosure.innermost();
    return material_of(body).volume()->filling->at(uv);
}

int World::layer_at(Vec3 point, std::uint32_t body, const Layers& layers) const {
    const int last = layers.size() - 1;
    const float depth = last > 0 ? depth_within(geometry(), body, point, layers.top(last)) : 0;
    int layer = 0;
    while (depth >= layers[layer].bottom) {
        ++layer;
    }
    return layer;
}

Enclosure World::enclosure_at(Vec3 point) const {
    Enclosure enclosure;
    for (std::uint32_t shape = 0; shape < geometry().shapes().size(); ++shape) {
        if (material_of(shape).volume() != nullptr && !enclosure.is_full() &&
            geometry().encloses(shape, point)) {
            enclosure.enter(geometry(), {shape, {0.5F, 0.5F}});
        }
    }
    return enclosure;
}

std::optional<Hit> World::first_hit(const Ray& ray, const Enclosure& enclosure) const {
    const auto is_cap = [&](const Hit& hit) {
        return geometry().shape(hit.shape).is_cap(hit.triangle);
    };
    const auto is_volume = [&](const Hit& hit) {
        return material_of(hit.shape).volume() != nullptr;
    };
    std::optional<Hit> hit = geometry().intersect(ray);
    // From the air, a cap hides nothing: an eyeball shows through its socket. Only a ray that would
    // otherwise see the back of the body's own skin goes into the medium there.
    while (hit && is_cap(*hit) && (enclosure.is_air() || !is_volume(*hit))) {
        const std::optional<Hit> next = geometry().intersect(ray, just_past(*hit));
        if (hit->from_outside && is_volume(*hit) && next && next->shape == hit->shape &&
            !is_cap(*next)) {
            break;
        }
        hit = next;
    }
    return hit;
}

std::optional<Crossing> World::crossing(const Hit& hit, Vec3 direction,
                                        const Enclosure& here) const {
    const SurfacePoint point = surface(hit);
    Crossing crossing{
        point,
        Side::seen_from(-direction, point.face_normal, point.normal, hit.from_outside),
        here,
        1,
        {}};
    if (!hit.from_outside) {
        crossing.beyond.leave(hit.shape);
    } else if (here.is_full()) {
        return std::nullopt;
    } else {
        crossing.beyond.enter(geometry(), {hit.shape, point.uv});
    }
    const bool is_unseen_cap = here.is_air() && geometry().shape(hit.shape).is_cap(hit.triangle);
    if (!crossing.beyond.is_filled_like(here) && !is_unseen_cap) {
        crossing.eta = index_in(crossing.beyond) / index_in(here);
        crossing.boundary = material_of(hit.shape).boundary;
    }
    return crossing;
}

}  // namespace pellucid
