#include "integrators/connection/connection.h"

#include "core/geometry/strata.h"
#include "integrators/connection/aim_density.h"
#include "integrators/frosted_face.h"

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

/// How many times the solid angle of its outline it takes to hold a light. A lamp in a map fades
/// out well beyond its outline.
float halo_of(const Light& light) {
    if (light.position()) {
        return 1;
    }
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

Connector::Connector(const World& world) : world_(world) {
    std::ranges::copy_if(world.lights, std::back_inserter(lights_), [](const LightPointer& light) {
        return light->position() || is_smaller(*light, {}, widest);
    });
    for (const LightPointer& light : lights_) {
        halos_.push_back(halo_of(*light));
    }
}

Rgb Connector::transmittance(Ray ray, std::uint32_t body, const Layers& layers, int layer) const {
    constexpr float opaque = 30;
    Rgb optical_depth;
    while (layers.size() > 1 && min_channel(optical_depth) < opaque) {
        const auto exit =
            leave_stratum(world_.geometry(), ray, {body, layers.top(layer), layers[layer].bottom});
        if (!exit) {
            break;
        }
        optical_depth += layers[layer].medium.sigma_t() * exit->distance;
        ray = {ray.at(exit->distance), ray.direction, ray.reach - exit->distance};
        layer += exit->step;
    }
    return exp(-(optical_depth + layers[layer].medium.sigma_t() * ray.reach));
}

/// The target's light, as a path finds it at the face where it gets into the air.
Rgb Connector::gather(const Crossing& way_out, Vec3 to_viewer, const Target& target,
                      Sampler& sampler) const {
    const auto& [point, side, beyond, eta, boundary, is_entry] = way_out;
    if (!is_smaller(*target.light, point.leave(-side.face_normal).origin, widest)) {
        return {};
    }
    const DirectLight direct(world_, {&target.light, 1});
    if (target.numbers && is_blurry(boundary.alpha(), 1 / eta)) {
        const LightSample sample = target.light->position()
                                       ? target.light->sample(point.position, *target.numbers)
                                       : target.sample;
        float transmission = 0;
        for (int walk = 0; walk < target.walks; ++walk) {
            transmission += Interaction::transmission(side, to_viewer, eta, boundary.microsurface(),
                                                      sample.to_light, sampler);
        }
        const Rgb light = sample.irradiance * (transmission / static_cast<float>(target.walks));
        return is_black(light) ? light : light * direct.transmittance(point, sample);
    }

    const Interaction interaction(side, to_viewer, eta, boundary.microsurface(), sampler);
    const Ray onward = point.leave(interaction.direction(true));
    const auto [light, counted] =
        gather_at_face(direct, point, side, interaction, true, Widening::for_size_zero(), sampler);
    if (interaction.share(true) == 0 || is_black(direct.seen_along(onward, counted))) {
        return light;
    }
    return light + direct.seen_past_surfaces(onward, counted) * interaction.share(true);
}

/// The radiance along a ray that is refracted at every face, and is neither scattered nor absorbed.
Rgb Connector::follow(const InnerPoint& from, Vec3 direction, const Target& target,
                      Sampler& sampler) const {
    struct Leg {
        Ray ray;
        Enclosure enclosure;
    };
    // Media are only looked at once the light has been found.
    thread_local std::vector<Leg> legs;
    legs.assign(1, {{from.position, direction}, from.enclosure});
    float weight = 1;
    Rgb radiance;
    while (true) {
        Leg& leg = legs.back();
        const std::optional<Hit> hit = world_.first_hit(leg.ray, leg.enclosure);
        if (!hit || world_.material_of(world_.foremost(*hit, leg.ray.direction).shape).volume() ==
                        nullptr) {
            return {};
        }
        const std::optional<Crossing> crossing =
            world_.crossing(*hit, leg.ray.direction, leg.enclosure);
        if (!crossing || crossing->boundary.kind == Boundary::Kind::diffuse) {
            return {};
        }
        leg.ray.reach = crossing->point.distance_in_medium(leg.ray.direction, hit->distance);
        if (crossing->beyond.is_air()) {
            if (const auto face = FrostedFace::at(world_, *hit, leg.ray.direction, leg.enclosure)) {
                const auto [way_out, onward, share] =
                    face->pass_from_body(leg.ray.direction, sampler);
                radiance =
                    is_black(share) ? share : share * gather(way_out, -onward, target, sampler);
            } else {
                radiance = gather(*crossing, -leg.ray.direction, target, sampler);
            }
            break;
        }
        const Interaction interaction(crossing->side, -leg.ray.direction, crossing->eta,
                                      crossing->boundary.microsurface(), sampler);
        weight *= interaction.share(true);
        if (weight == 0) {
            return {};
        }
        legs.push_back({crossing->point.leave(interaction.direction(true)), crossing->beyond});
    }

    for (std::size_t i = 0; i < legs.size() && !is_black(radiance); ++i) {
        const std::uint32_t body = legs[i].enclosure.innermost().body;
        const Layers layers = i == 0 ? from.layers : world_.layers_in(legs[i].enclosure);
        const int layer = i == 0 ? from.layer : world_.layer_at(legs[i].ray.origin, body, layers);
        radiance *= transmittance(legs[i].ray, body, layers, layer);
    }
    return radiance * weight;
}

/// Picks by how well each light lights the nearest surface. If they all do so badly, `fate` may
/// decide that it is not worth trying.
std::optional<Connector::Target> Connector::pick_light(const InnerPoint& from, float u,
                                                       float fate) const {
    thread_local std::vector<float> promise;
    promise.clear();
    float brightness = 0;
    float total = 0;
    for (const LightPointer& light : lights_) {
        const Outline outline = *light->outline(from.position);
        const float reach = std::sqrt(outline.cone.versine) + 0.1F;
        const float facing =
            from.surface.flat_within > 0 ? dot(*from.surface.up, outline.cone.axis) + reach : 1;
        const bool is_too_wide = outline.cone.versine > 2 * widest;
        promise.push_back(outline.irradiance *
                          std::clamp(is_too_wide ? 0 : facing, least_promise, 1.0F));
        brightness += outline.irradiance;
        total += promise.back();
    }
    const float worth = std::min(eagerness * total / brightness, 1.0F);
    if (!(fate < worth)) {
        return std::nullopt;
    }
    const int chosen = pick(promise, static_cast<int>(promise.size()), u);
    return Target{lights_[chosen], lights_[chosen]->outline(from.position)->cone,
                  worth * promise[chosen] / total, halos_[chosen]};
}

Connection Connector::connect(const InnerPoint& from, Sampler& sampler) const {
    const auto [u, v, which, fate] = sampler.draw<4>();
    std::optional<Target> target = pick_light(from, which, fate);
    if (!target) {
        return {};
    }
    const Boundary& boundary = world_.material_of(from.enclosure.innermost().body).boundary;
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
            static_cast<int>(std::clamp(density_for_one_walk / density, 1.0F, most_walks));
        return Connection{direction, follow(from, direction, *target, sampler) / density};
    };
    const AimDensity around(aims);
    const std::optional<Vec3> normal = aims.items[0].normal;
    return target->numbers && normal
               ? connect_by(FacetAimDensity(target->cone.axis, *normal, boundary.ior,
                                            boundary.alpha(), around))
               : connect_by(around);
}

}  // namespace pellucid
