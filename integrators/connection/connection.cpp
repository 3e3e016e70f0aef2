#include "integrators/connection/connection.h"

#include "integrators/connection/aim_density.h"
#include "integrators/frosted_face.h"
#include "integrators/straight_light.h"

namespace pellucid {
namespace {

constexpr float widest = Widening::after_connection().below;
/// A connection that looks hopeless is still tried this often, in case the guess is wrong.
constexpr float least_survival = 0.1F;

/// A light is picked as if it struck the surface at no less than this cosine.
constexpr float least_promise = 0.05F;
/// Every vertex is connected if the lights strike its surface at a mean cosine of 1 over this.
constexpr float eagerness = 4;

/// Light that bounces between facets is estimated with much noise, and goes where few directions
/// are drawn. Below this density per steradian, more walks on the microsurface make up for that.
constexpr float density_for_one_walk = 0.3F;
constexpr float most_walks = 8;

/// Whether a face between air and a body spreads light enough to aim at a single ray of it.
bool is_blurry(float alpha, float ior) {
    return alpha * (ior - 1) >= Widening::for_size_zero().half_angle;
}

/// Roughly, how much a light gives through the nearest face, over what it would from straight
/// above.
float promise_of(const InnerPoint& from, const Cone& light, float ior) {
    if (!from.surface.up) {
        return 1;
    }
    const float facing = dot(*from.surface.up, light.axis) + std::sqrt(light.versine) +
                         from.surface.tilt * 0.7F + 0.05F;
    // With no face to bend it down, grazing light reaches few points, but those at full strength.
    const float cosine = std::clamp(facing, 0.0F, 1.0F);
    return ior < 1.1F ? std::sqrt(cosine) : cosine;
}

/// Roughly in proportion to the phase function towards a light, where scattering is not even.
float heading_factor(const InnerPoint& from, Vec3 to_light, float ior) {
    if (from.drift == Vec3{}) {
        return 1;
    }
    const std::optional<Vec3>& up = from.surface.up;
    const Vec3 inside = up && dot(*up, to_light) > 0 ? -refract(to_light, *up, ior) : to_light;
    const float gap = length(inside - from.drift * 0.85F);
    return 1 / (gap * gap * gap);
}

/// How many times the solid angle of its outline it takes to hold a light. A lamp in a map fades
/// out well beyond its outline.
float halo_of(const Light& light) {
    const Cone outline = light.outline({})->cone;
    Random random;
    float furthest = 0;
    for (int i = 0; i < 64; ++i) {
        furthest =
            std::max(furthest, outline.versine_to(light.sample({}, random.uniform2()).to_light));
    }
    const bool strays =
        outline.versine > Widening::for_size_zero().below && furthest > 1.1F * outline.versine;
    return strays ? 1.5F * furthest / outline.versine : 1;
}

/// Adds to aims at a whole halo as many at its bright middle. They last until the next call.
Aims with_middles(Aims aims, float halo) {
    thread_local std::vector<Aim> both;
    both.assign(aims.items.begin(), aims.items.end());
    for (Aim middle : aims.items) {
        middle.promise *= 3;  // Most of the light is there.
        middle.core.versine /= halo;
        both.push_back(middle);
    }
    aims.items = both;
    return aims;
}

}  // namespace

struct Connector::Target {
    const LightPointer& light;
    Cone cone;
    float probability = 1;
    float halo = 1;
    /// If the aim is at one sample of the light rather than at all of it, the numbers for that.
    std::optional<Vec2> numbers{};
    LightSample sample{};
    int walks = 1;  // Over which the transmission of a rough face is averaged.
};

Connector::Connector(const World& world, ShadowQueue& shadows) : world_(world), shadows_(shadows) {
    for (const LightPointer& light : world.lights) {
        if (light->position()) {
            lamps_.push_back({light, std::nullopt});
        } else if (is_smaller(*light, {}, widest)) {
            lamps_.push_back({light, light->outline({}), halo_of(*light)});
        }
    }
    promises_.resize(lamps_.size());
}

/// Queues the target's light, as a path finds it at the face where it gets into the air.
void Connector::gather(const Crossing& way_out, Vec3 to_viewer, const Target& target,
                       Sampler& sampler) const {
    const auto& [point, side, beyond, eta, boundary, is_entry] = way_out;
    if (!is_smaller(*target.light, point.leave(-side.face_normal).origin, widest)) {
        return;
    }
    const DirectLight direct({&target.light, 1}, shadows_);
    if (target.numbers && is_blurry(boundary.alpha(), 1 / eta)) {
        const LightSample sample = target.light->position()
                                       ? target.light->sample(point.position, *target.numbers)
                                       : target.sample;
        float transmission = 0;
        for (int walk = 0; walk < target.walks; ++walk) {
            transmission += Interaction::transmission(side, to_viewer, eta, boundary.microsurface(),
                                                      sample.to_light, sampler);
        }
        direct.queue(point, sample, transmission / static_cast<float>(target.walks));
        return;
    }

    const Interaction interaction(side, to_viewer, eta, boundary.microsurface(), sampler);
    const Counted counted =
        gather_at_face(direct, point, side, interaction, true, Widening::for_size_zero(), sampler);
    if (interaction.share(true) > 0) {
        direct.look_along(point.leave(interaction.direction(true)), counted,
                          interaction.share(true));
    }
}

/// Queues the radiance along a ray that is refracted at every face, and is neither scattered nor
/// absorbed.
void Connector::follow(const InnerPoint& from, Vec3 direction, const Target& target,
                       Sampler& sampler) const {
    struct Leg {
        Ray ray;
        Enclosure enclosure;
    };
    // Media are only looked at once the light has been found.
    thread_local std::vector<Leg> legs;
    legs.assign(1, {{from.position, direction}, from.enclosure});
    Rgb weight{1.0F};
    while (true) {
        Leg& leg = legs.back();
        const std::optional<Hit> hit = legs.size() == 1
                                           ? from.cast(world_, direction)
                                           : first_hit_in_medium(world_, leg.ray, leg.enclosure);
        if (!hit || world_.material_of(world_.foremost(*hit, leg.ray.direction).shape).volume() ==
                        nullptr) {
            return;
        }
        const std::optional<Crossing> crossing =
            world_.crossing(*hit, leg.ray.direction, leg.enclosure);
        if (!crossing || crossing->boundary.kind == Boundary::Kind::diffuse) {
            return;
        }
        leg.ray.reach = hit->distance;
        if (crossing->beyond.is_air()) {
            if (const auto face = FrostedFace::at(world_, *hit, leg.ray.direction, leg.enclosure)) {
                const auto [way_out, onward, share] =
                    face->pass_from_body(leg.ray.direction, sampler);
                weight *= share;
                gather(way_out, -onward, target, sampler);
            } else {
                gather(*crossing, -leg.ray.direction, target, sampler);
            }
            break;
        }
        const Interaction interaction(crossing->side, -leg.ray.direction, crossing->eta,
                                      crossing->boundary.microsurface(), sampler);
        weight *= interaction.share(true);
        if (is_black(weight)) {
            return;
        }
        legs.push_back({crossing->point.leave(interaction.direction(true)), crossing->beyond});
    }

    if (!shadows_.has_open()) {
        return;
    }
    weight *=
        transmittance_in_body(world_.geometry(), legs[0].ray, from.enclosure.innermost().body,
                              from.layers, from.layer, from.cell != nullptr ? *from.cell : Cell{});
    for (const Leg& leg : std::span(legs).subspan(1)) {
        const std::uint32_t body = leg.enclosure.innermost().body;
        const Layers layers = world_.layers_in(leg.enclosure);
        weight *= transmittance_in_body(world_.geometry(), leg.ray, body, layers,
                                        world_.layer_at(leg.ray.origin, body, layers));
    }
    shadows_.scale_open(weight);
}

/// With no boundary to bend it, a ray can go straight to a sample of the light.
Vec3 Connector::connect_straight(const InnerPoint& from, const Target& target, Vec2 u) const {
    const LightSample sample = target.light->sample(from.position, u);
    const std::optional<Hit> hit =
        is_black(sample.irradiance) ? std::nullopt : from.cast(world_, sample.to_light);
    if (hit) {
        const SurfacePoint point = world_.geometry().shape(hit->shape).surface(*hit, false);
        const Ray inside{from.position, sample.to_light, hit->distance};
        const Ray onward = point.leave(sample.to_light, sample.distance - inside.reach);
        if (onward.reach > 0 && is_smaller(*target.light, onward.origin, widest)) {
            const Rgb passed = transmittance_in_body(world_.geometry(), inside, hit->shape,
                                                     from.layers, from.layer);
            shadows_.add(onward, sample.irradiance * passed / target.probability);
        }
    }
    return sample.to_light;
}

/// Picks by how well each light lights the nearest surface. If they all do so badly, `fate` may
/// decide that it is not worth trying.
std::optional<Connector::Target> Connector::pick_light(const InnerPoint& from, float u,
                                                       float fate) const {
    const float ior = world_.material_of(from.enclosure.innermost().body).boundary.ior;
    float brightness = 0;
    float total = 0;
    for (std::size_t i = 0; i < lamps_.size(); ++i) {
        const auto [cone, irradiance] = lamps_[i].outline(from.position);
        const float seen = irradiance * heading_factor(from, cone.axis, ior);
        promises_[i] = seen * std::max(cone.versine > 2 * widest ? 0 : promise_of(from, cone, ior),
                                       least_promise);
        brightness += seen;
        total += promises_[i];
    }
    const float worth = std::min(eagerness * total / brightness, 1.0F);
    if (!(fate < worth)) {
        return std::nullopt;
    }
    const int chosen = pick(promises_, static_cast<int>(promises_.size()), u);
    const Lamp& lamp = lamps_[chosen];
    return Target{lamp.light, lamp.outline(from.position).cone, worth * promises_[chosen] / total,
                  lamp.halo};
}

Vec3 Connector::connect(const InnerPoint& from, Sampler& sampler) const {
    const auto [u, v, which, fate] = sampler.draw<4>();
    std::optional<Target> target = pick_light(from, which, fate);
    if (!target) {
        return {};
    }
    const std::uint32_t body = from.enclosure.innermost().body;
    const Material& material = world_.material_of(body);
    const Boundary& boundary = material.boundary;
    if (is_bare(material) && !world_.geometry().has_neighbours(body)) {
        return connect_straight(from, *target, {u, v});
    }
    if (is_blurry(boundary.alpha(), boundary.ior) && !from.enclosure.is_nested()) {
        target->numbers = sampler.draw2();
        target->sample = target->light->sample(from.position, *target->numbers);
        target->cone = {target->sample.to_light, 0};
        target->halo = 1;
    }
    target->cone.versine = std::min(target->cone.versine * target->halo, 2.0F);
    if (target->cone.versine < Widening::for_size_zero().below) {
        target->cone = Cone::of_angle(target->cone.axis, Widening::for_size_zero().half_angle);
    }

    Aims aims = find_aims(
        world_, from, {target->cone, target->numbers ? std::nullopt : target->light->position()},
        !target->numbers);
    const float survival = std::clamp(2 * std::sqrt(aims.promise()), least_survival, 1.0F);
    if (survival < 1 && sampler.draw1() >= survival) {
        return {};
    }
    if (target->halo > 1) {
        aims = with_middles(aims, target->halo);
    }
    const auto connect_by = [&, u = Vec2{u, v}](const auto& directions) {
        const Vec3 direction = directions.sample(u);
        const float density = target->probability * survival * directions.density(direction);
        target->walks =
            boundary.is_single_bounce
                ? 1
                : static_cast<int>(std::clamp(density_for_one_walk / density, 1.0F, most_walks));
        follow(from, direction, *target, sampler);
        shadows_.scale_open(Rgb{1 / density});
        return direction;
    };
    const AimDensity around(aims);
    const std::optional<Vec3> normal = aims.items[0].normal;
    return target->numbers && normal
               ? connect_by(FacetAimDensity(target->cone.axis, *normal, boundary.ior,
                                            boundary.alpha(), around))
               : connect_by(around);
}

}  // namespace pellucid
