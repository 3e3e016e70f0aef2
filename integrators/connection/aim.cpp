#include "integrators/connection/aim.h"

#include "integrators/connection/beam_search.h"

namespace pellucid {
namespace {

constexpr int most_refinements = 6;
/// A guess looks through no more faces than this; the direction drawn is followed through any.
constexpr int most_faces = 8;
/// A face this rough scatters so widely that the field's guess at its normal is good enough.
constexpr float forgiving_alpha = 0.15F;
/// No more of a search's aims than this are refined, and none of two whose normals are nearer than
/// this cosine.
constexpr std::size_t most_refined = 3;
constexpr float same_face = 0.97F;
/// A versine. A wider light rules out too few patches for a search to pay, and a way to it that is
/// missed is soon found by chance.
constexpr float broad_light = square(radians(8.0F)) / 2;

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

/// Casts along the aim, refracts the light through the faces found, and repeats until it settles.
Aim refine(const World& world, const InnerPoint& from, const Goal& goal, Aim aim) {
    for (int attempt = 0; attempt < most_refinements; ++attempt) {
        std::array<Face, most_faces> faces;
        std::size_t count = 0;
        float length = 0;
        Ray ray{from.position, aim.core.axis};
        for (Enclosure here = from.enclosure; !here.is_air() && count < faces.size();) {
            const std::optional<Hit> hit =
                count == 0 ? from.cast(world, ray.direction) : world.first_hit(ray, here);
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
        aim.promise *= std::exp(-std::min(least_extinction(from.layers) * length / 2, 5.0F));
        if (faces[0].alpha > forgiving_alpha ||
            aim.core.versine_to(previous) < aim.core.versine / 16 + aim.blur * 4) {
            break;
        }
    }
    return aim;
}

Aim through_nearest_face(const World& world, const InnerPoint& from, const Goal& goal,
                         const Boundary& boundary) {
    const Cone& light = goal.cone;
    const std::optional<Vec3>& up = from.surface.up;
    const bool faces_light = up && dot(*up, light.axis) > 0;
    const Aim guess = faces_light
                          ? through(std::array{Face{*up, boundary.ior, boundary.alpha()}}, light)
                          : Aim{light};
    const bool will_do = faces_light && from.surface.is_flat() &&
                         (boundary.alpha() > forgiving_alpha || light.versine > broad_light) &&
                         !from.enclosure.is_nested();
    return will_do ? guess : refine(world, from, goal, guess);
}

/// Adds an aim through each new face that a ring of rays about the light finds.
void scout(const World& world, const InnerPoint& from, const Goal& goal, const Boundary& boundary,
           std::vector<Aim>& aims) {
    constexpr int rays = 6;
    const Cone ring = Cone::of_angle(goal.cone.axis, 0.7F * std::acos(1 / boundary.ior));
    for (int i = 0; i < rays; ++i) {
        const std::optional<Hit> hit = world.geometry().intersect(
            {from.position, ring.direction_at(ring.versine, static_cast<float>(i) / rays)});
        const Vec3 normal = hit && hit->shape == from.enclosure.innermost().body
                                ? world.geometry().surface(*hit).normal
                                : Vec3{};
        const auto is_known = [&](const Aim& aim) {
            return aim.normal && dot(*aim.normal, normal) > same_face;
        };
        if (dot(normal, goal.cone.axis) > 0 && std::ranges::none_of(aims, is_known)) {
            aims.push_back(refine(
                world, from, goal,
                through(std::array{Face{normal, boundary.ior, boundary.alpha()}}, goal.cone)));
        }
    }
}

/// Keeps the few most promising aims that are at different faces.
void keep_best(std::vector<Aim>& aims) {
    std::ranges::sort(aims, std::greater(), &Aim::promise);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < aims.size() && kept < most_refined; ++i) {
        const auto is_same = [&](const Aim& aim) {
            return dot(*aim.normal, *aims[i].normal) > same_face;
        };
        if (std::ranges::none_of(std::span(aims).first(kept), is_same)) {
            aims[kept++] = aims[i];
        }
    }
    aims.resize(kept);
}

}  // namespace

std::optional<Hit> first_hit_in_medium(const World& world, const Ray& ray,
                                       const Enclosure& enclosure) {
    std::optional<Hit> hit = world.first_hit(ray, enclosure);
    if (hit) {
        const SurfacePoint face = world.geometry().shape(hit->shape).face(hit->triangle);
        hit->distance = face.distance_in_medium(ray.direction, hit->distance);
    }
    return hit;
}

std::optional<Hit> InnerPoint::cast(const World& world, Vec3 direction) const {
    const Ray ray{position, direction};
    if (cell != nullptr && cell->can_trace({position, direction, 0}, enclosure.innermost().body)) {
        const std::optional<Hit> hit = cell->first_exit(ray);
        if (hit && cell->holds(ray.at(hit->distance)) && world.geometry().is_wholly_exposed(*hit)) {
            return hit;
        }
    }
    return first_hit_in_medium(world, ray, enclosure);
}

Aims find_aims(const World& world, const InnerPoint& from, const Goal& goal, bool thoroughly) {
    const Cone& light = goal.cone;
    const std::uint32_t body = from.enclosure.innermost().body;
    const Material& material = world.material_of(body);
    const Boundary boundary{world.index_in(from.enclosure), material.boundary.roughness};
    // Refraction turns light by at most the complement of the critical angle.
    const float greatest_turn = std::acos(1 / boundary.ior);
    const Cone possible = Cone::of_angle(
        light.axis, std::min(greatest_turn + std::sqrt(2 * light.versine) + 0.05F, pi));

    thread_local std::vector<Aim> aims;
    aims.clear();
    const bool is_nested = from.enclosure.is_nested();
    const bool is_alone = !is_nested && !world.geometry().has_neighbours(body);
    // The search knows only the body's own mesh. Rays see maps and other bodies as well.
    const bool is_plain =
        !is_nested && !material.maps.normal_map && !material.maps.bump && !material.frost;
    const bool wants_all = thoroughly && boundary.ior > 1;
    const bool is_broad = light.versine > broad_light;
    if (wants_all && !is_broad) {
        search_beams(*world.stage, from, boundary, goal, possible, aims);
        if (is_plain && is_alone) {
            if (aims.empty()) {
                aims.push_back({.core = possible, .promise = 1e-6F});
            }
            return {aims, possible, boundary.roughness == 0};
        }
    }
    if (!is_plain) {
        keep_best(aims);
        for (Aim& aim : aims) {
            aim = refine(world, from, goal, aim);
        }
    }
    if (is_plain || aims.empty()) {
        aims.push_back(through_nearest_face(world, from, goal, boundary));
    }
    // In a medium, scouting costs more than the noise that it takes out.
    if (wants_all && is_broad && is_black(from.layers[from.layer].medium.sigma_s)) {
        scout(world, from, goal, boundary, aims);
    }
    return {aims, possible};
}

}  // namespace pellucid
