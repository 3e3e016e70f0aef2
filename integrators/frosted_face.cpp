#include "integrators/frosted_face.h"

namespace pellucid {

std::optional<FrostedFace> FrostedFace::at(const World& world, const Hit& hit, Vec3 direction,
                                           const Enclosure& here) {
    const Material& material = world.material_of(hit.shape);
    if (!material.frost || world.geometry().shape(hit.shape).is_cap(hit.triangle)) {
        return std::nullopt;
    }
    FrostedFace face;
    if (material.volume() != nullptr) {
        const std::optional<Crossing> crossing = world.crossing(hit, direction, here);
        if (!crossing || crossing->beyond.is_air() == here.is_air()) {
            return std::nullopt;
        }
        face.point = crossing->point;
        face.outside = here.is_air() ? crossing->side : crossing->side.opposite();
        face.body = here.is_air() ? crossing->beyond : here;
        face.floor = crossing->boundary;
    } else if (here.is_air()) {
        face.point = world.surface(hit);
        face.outside = Side::seen_from(-direction, face.point.face_normal, face.point.normal,
                                       hit.from_outside);
        face.matt = material.albedo.at(face.point.site);
    } else {
        return std::nullopt;
    }
    face.ice = material.frost->at(face.point.site);
    return face.ice.thickness > 0 ? std::optional(face) : std::nullopt;
}

FrostedFace::Passage FrostedFace::pass_from_body(Vec3 direction, Sampler& sampler) const {
    const Interaction interaction(outside.opposite(), -direction, IceLayer::ior / floor.ior,
                                  {floor.alpha()}, sampler);
    const Vec3 onward = within(interaction.direction(true), true);
    const Boundary top{IceLayer::ior, std::sqrt(ice.alpha)};
    return {{point, outside.opposite(), {}, 1 / IceLayer::ior, top, false},
            onward,
            exp(ice.medium.sigma_t() * (-ice.thickness / climb(onward))) * interaction.share(true)};
}

}  // namespace pellucid
