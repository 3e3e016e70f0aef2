#include "integrators/connection/aim.h"

namespace pellucid {
namespace {

constexpr int most_refinements = 6;
/// A guess looks through no more faces than this; the direction drawn is followed through any.
constexpr int most_faces = 8;
/// A face this rough scatters so widely that the field's guess at its normal is good enough.
constexpr float forgiving_alpha = 0.15F;
/// Other faces are looked for by this many rays, out to this many mean free paths,
constexpr int scouts = 4;
constexpr float scouting_depth = 6;
/// and count as other if the cosine between their normals is less than this.
constexpr float same_face = 0.97F;

/// A face between an inner point and the air.
struct Face {
    Vec3 normal;  // Away from the point.
    float eta;    // The index on the point's side over that beyond.
    float alpha;
};

/// Refracts a light's cone inward through faces that are listed from the inside out.
Aim through(std::span<const Face> faces, const Cone& light) {
    Aim aim{light, 0, faces.front().normal};
    for (std::size_t i = faces.size(); i-- > 0;) {
        const Face& face = faces[i];
        // A light behind the face is taken to graze it.
        const float facing = dot(aim.core.axis, face.normal);
        const float cosine = std::max(facing, 0.0F);
        const Vec3 to_light =
            normalize_or(aim.core.axis + face.normal * (cosine - facing), face.normal);
        const float bend = refracted_cosine(cosine, face.eta) - cosine / face.eta;
        aim.core = {-refract(to_light, face.normal, face.eta),
                    std::min(aim.core.versine / square(face.eta), 2.0F)};
        aim.blur = aim.blur / square(face.eta) + square(face.alpha * bend) / 2;
        aim.promise *= std::clamp(2 * facing + 0.5F, 0.02F, 1.0F);
    }
    return aim;
}

/// Of the channel that gets furthest, in 1/mm.
float extinction(const InnerPoint& from) {
    return min_channel(from.layers[from.layer].medium.sigma_t());
}

/// Casts along the aim, refracts the light through the faces found, and repeats until it settles.
Aim refine(const World& world, const InnerPoint& from, const Goal& goal, Aim aim) {
    for (int attempt = 0; attempt < most_refinements; ++attempt) {
        std::array<Face, most_faces> faces;
        std::size_t count = 0;
        float length = 0;
        Ray ray{from.position, aim.core.axis};
        for (Enclosure here = from.enclosure; !here.is_air() && count < faces.size();) {
            const std::optional<Hit> hit = world.first_hit(ray, here);
            const std::optional<Crossing> crossing =
                hit && world.material_of(hit->shape).volume() != nullptr
                    ? world.crossing(*hit, ray.direction, here)
                    : std::nullopt;
            if (!crossing) {  // Something is in the way, but the true direction may get past it.
                return aim;
            }
            const auto& [point, side, beyond, eta, boundary, is_entry] = *crossing;
            length = count == 0 ? hit->distance : length;
            faces[count++] = {-side.normal, 1 / eta, boundary.alpha()};
            here = beyond;
            ray = point.leave(side.opposite().fold(refract(-ray.direction, side.normal, eta)));
        }
        const Vec3 previous = aim.core.axis;
        aim = through({faces.data(), count}, goal.seen_from(ray.origin));
        aim.promise *= std::exp(-std::min(extinction(from) * length / 2, 5.0F));
        if (aim.core.versine_to(previous) < aim.core.versine / 16 + aim.blur * 4) {
            break;
        }
    }
    return aim;
}

}  // namespace

Aims find_aims(const World& world, const InnerPoint& from, const Goal& goal, bool thoroughly) {
    const Cone& light = goal.cone;
    const std::uint32_t body = from.enclosure.innermost().body;
    const Boundary& boundary = world.material_of(body).boundary;
    const auto through_own_face = [&](Vec3 normal) {
        return through(std::array{Face{normal, boundary.ior, boundary.alpha()}}, light);
    };

    // Refraction turns light by at most the complement of the critical angle.
    const float greatest_turn = std::acos(1 / boundary.ior);
    Aims aims{.count = 1,
              .possible = Cone::of_angle(
                  light.axis, std::min(greatest_turn + std::sqrt(2 * light.versine) + 0.05F, pi))};
    const auto& [depth, up, flat_within] = from.surface;
    const bool faces_light = up && dot(*up, light.axis) > 0;
    aims.items[0] = faces_light ? through_own_face(*up) : Aim{light};
    if (faces_light && flat_within > 0 && boundary.alpha() > forgiving_alpha &&
        !from.enclosure.is_nested()) {
        return aims;
    }
    aims.items[0] = refine(world, from, goal, aims.items[0]);

    const float reach = scouting_depth / extinction(from);
    if (!thoroughly || boundary.ior == 1 || flat_within >= reach / 2) {
        return aims;
    }
    const Cone ring = Cone::of_angle(light.axis, 0.7F * greatest_turn);
    for (int scout = 0; scout < scouts && aims.count < Aims::capacity; ++scout) {
        const Vec3 direction = ring.direction_at(ring.versine, static_cast<float>(scout) / scouts);
        const std::optional<Hit> hit =
            world.geometry().intersect({from.position, direction, reach});
        const Vec3 normal =
            hit && hit->shape == body ? world.geometry().surface(*hit).normal : Vec3{};
        const auto is_known = [&](const Aim& aim) {
            return aim.normal && dot(*aim.normal, normal) > same_face;
        };
        if (dot(normal, light.axis) > 0 &&
            std::none_of(aims.items.begin(), aims.items.begin() + aims.count, is_known)) {
            aims.items[aims.count++] = refine(world, from, goal, through_own_face(normal));
        }
    }
    return aims;
}

}  // namespace pellucid
