#include "integrators/world.h"

#include "core/geometry/strata.h"
#include "integrators/straight_light.h"

namespace pellucid {
namespace {

/// Visits the faces of other shapes that a ray would skip as it steps over the one that it has hit.
template <class Visit>
void for_flush_faces(const Geometry& geometry, const Hit& hit, const SurfacePoint& point,
                     Vec3 direction, Visit visit) {
    const float half = 2 * point.clearance;
    const Vec3 across = facing(point.face_normal, direction);
    for (std::uint32_t shape = 0; shape < geometry.shapes().size(); ++shape) {
        const Vec3 gap = geometry.shape(shape).bounds().nearest(point.position) - point.position;
        if (shape != hit.shape && squared_length(gap) <= square(half)) {
            thread_local std::vector<Hit> hits;
            geometry.bvh().crossings({point.position - across * half, across, 2 * half}, shape,
                                     hits);
            std::ranges::for_each(hits, visit);
        }
    }
}

Site site_of(const Geometry& geometry, const Enclosure::Entry& entry) {
    return geometry.surface({0, entry.body, entry.triangle, entry.barycentric}).site;
}

/// A path that starts inside a body has no site of its own, and takes one from the middle of the
/// mesh.
Enclosure::Entry entry_from_within(const Geometry& geometry, std::uint32_t body) {
    return {body,
            static_cast<std::uint32_t>(geometry.shape(body).triangles().size() / 2),
            {0.25F, 0.25F}};
}

}  // namespace

float World::index_from(const Enclosure::Entry& entry) const {
    const Material& material = material_of(entry.body);
    return material.has_varying_ior() ? material.boundary_at(site_of(geometry(), entry)).ior
                                      : material.boundary.ior;
}

Layers World::layers_in(const Enclosure& enclosure) const {
    const Filling& filling = *material_of(enclosure.innermost().body).volume()->filling;
    return filling.varies() ? filling.at(site_of(geometry(), enclosure.innermost()))
                            : filling.typical({});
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
        if (material_of(shape).volume() != nullptr && geometry().encloses(shape, point)) {
            enclosure.enter(geometry(), entry_from_within(geometry(), shape));
        }
    }
    return enclosure;
}

std::optional<Hit> World::first_hit_from(const std::optional<Hit>& nearest, const Ray& ray,
                                         const Enclosure& enclosure) const {
    const auto is_cap = [&](const Hit& hit) {
        return geometry().shape(hit.shape).is_cap(hit.triangle);
    };
    const auto is_volume = [&](const Hit& hit) {
        return material_of(hit.shape).volume() != nullptr;
    };
    std::optional<Hit> hit = geometry().unburied(ray, nearest);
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

Rgb World::transmittance(const Hit& hit, Vec3 direction) const {
    const std::optional<Texture>& opacity = material_of(hit.shape).opacity;
    return opacity && !flush_body(hit, direction)
               ? Rgb{1.0F} - opacity->at(geometry().surface(hit).site)
               : Rgb{};
}

bool World::has_blockers_that_let_light_by() const {
    return geometry().may_fold() || std::ranges::any_of(materials, [](const Material& material) {
               return material.opacity || is_bare(material);
           });
}

Rgb World::transmittance_of_blockers(const Ray& ray) const {
    Rgb passed{1.0F};
    for (std::optional<Hit> hit = first_hit(ray, {}); hit;
         hit = first_hit(ray, {}, just_past(*hit))) {
        if (const std::optional<StraightPassage> passage = pass_bare_body(*this, ray, *hit)) {
            passed *= passage->transmittance;
            hit = passage->exit;
        } else {
            passed *= transmittance(*hit, ray.direction);
        }
        if (is_black(passed)) {
            break;
        }
    }
    return passed;
}

std::optional<Hit> World::flush_body(const Hit& sheet, Vec3 direction) const {
    std::optional<Hit> face;
    for_flush_faces(geometry(), sheet, geometry().surface(sheet), direction, [&](const Hit& other) {
        if (material_of(other.shape).volume() != nullptr) {
            face = other;
        }
    });
    return face;
}

Hit World::foremost(const Hit& hit, Vec3 direction) const {
    Hit first = hit;
    if (geometry().has_neighbours(hit.shape) && material_of(hit.shape).volume() != nullptr) {
        for_flush_faces(geometry(), hit, geometry().surface(hit), direction, [&](const Hit& other) {
            if (material_of(other.shape).volume() == nullptr &&
                !geometry().shape(other.shape).is_cap(other.triangle)) {
                first = other;
            }
        });
    }
    return first;
}

std::optional<Crossing> World::crossing(const Hit& hit, Vec3 direction,
                                        const Enclosure& here) const {
    const SurfacePoint point = surface_for_transport(hit);
    Crossing crossing{
        point,
        Side::seen_from(-direction, point.face_normal, point.normal, hit.from_outside),
        here,
        1,
        {}};
    Enclosure& beyond = crossing.beyond;
    bool has_room = true;
    const auto flush_site = [&](std::uint32_t body) {
        Site site = geometry().surface(hit).site;
        for_flush_faces(geometry(), hit, point, direction, [&](const Hit& other) {
            site = other.shape == body ? geometry().surface(other).site : site;
        });
        return site;
    };
    const auto pass = [&](const Hit& face) {
        if (face.from_outside) {
            has_room =
                beyond.enter(geometry(), {face.shape, face.triangle, face.barycentric}) && has_room;
        } else {
            beyond.leave(face.shape);
        }
    };
    pass(hit);
    if (geometry().has_neighbours(hit.shape)) {
        for_flush_faces(geometry(), hit, point, direction, [&](const Hit& other) {
            if (material_of(other.shape).volume() != nullptr) {
                pass(other);
            }
        });
    }

    const bool is_unseen_cap = here.is_air() && geometry().shape(hit.shape).is_cap(hit.triangle);
    if (!beyond.is_filled_like(here) && !is_unseen_cap) {
        // The face belongs to the higher of the two bodies that it parts.
        crossing.is_entry =
            here.is_air() ||
            (!beyond.is_air() &&
             Enclosure::outranks(geometry(), beyond.innermost().body, here.innermost().body));
        crossing.eta = index_in(beyond) / index_in(here);
        const Enclosure::Entry& owner = (crossing.is_entry ? beyond : here).innermost();
        crossing.boundary =
            material_of(owner.body)
                .boundary_at(owner.body == hit.shape ? point.site : flush_site(owner.body));
        crossing.boundary.ior = index_from(owner);
    }
    return has_room ? std::optional(crossing) : std::nullopt;
}

}  // namespace pellucid
