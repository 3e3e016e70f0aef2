#include "integrators/connection.h"

#include "core/geometry/strata.h"
#include "integrators/aim_density.h"

namespace pellucid {
namespace {

constexpr float widest = Widening::after_connection().below;
constexpr int most_aiming_rays = 6;
/// A guess looks through no more faces than this; the direction drawn is followed through any.
constexpr int most_aimed_faces = 8;
/// A connection that looks hopeless is still tried this often, in case the guess is wrong.
constexpr float least_survival = 0.1F;

/// A light is picked as if it struck the surface at no less than this cosine.
constexpr float least_promise = 0.05F;
/// Every vertex is connected if the lights strike its surface at a mean cosine of 1 over this.
constexpr float eagerness = 4;
/// A face this rough scatters so widely that the field's guess at its normal is good enough.
constexpr float forgiving_alpha = 0.15F;

/// Whether a face between air and a body spreads light enough to aim at a single ray of it.
bool is_blurry(float alpha, float ior) {
    return alpha * (ior - 1) >= Widening::for_size_zero().half_angle;
}

/// A face between an inner point and the air.
struct Face {
    Vec3 normal;  // Away from the point.
    float eta;    // The index on the point's side over that beyond.
    float alpha;
};

}  // namespace

struct Connector::Target {
    const LightPointer& light;
    Cone cone;
    float probability = 1;
    /// If the aim is at one sample of the light rather than at all of it, the numbers for that.
    std::optional<Vec2> numbers{};
    LightSample sample{};
};

struct Connector::Aim {
    Cone core;
    float blur = 0;                // A versine.
    float length = 0;              // mm to the first face.
    std::optional<Vec3> normal{};  // Of that face.

    /// Refracts a light's cone inward through faces that are listed from the inside out.
    static Aim through(std::span<const Face> faces, Cone light, float length) {
        float blur = 0;
        for (auto face = faces.rbegin(); face != faces.rend(); ++face) {
            // A light behind the face is taken to graze it.
            const float cosine = std::max(dot(light.axis, face->normal), 0.0F);
            const Vec3 grazing = normalize_or(
                light.axis + face->normal * (cosine - dot(light.axis, face->normal)), face->normal);
            const float bend = refracted_cosine(cosine, face->eta) - cosine / face->eta;
            light = {-refract(grazing, face->normal, face->eta),
                     std::min(light.versine / square(face->eta), 2.0F)};
            blur = blur / square(face->eta) + square(face->alpha * bend) / 2;
        }
        return {light, blur, length, faces.front().normal};
    }
};

Connector::Connector(const World& world) : world_(world) {
    std::ranges::copy_if(world.lights, std::back_inserter(lights_), [](const LightPointer& light) {
        return light->position() || is_smaller(*light, {}, widest);
    });
}

Connector::Aim Connector::aim(const InnerPoint& from, const Cone& light) const {
    Aim aim{light};
    if (from.up && dot(*from.up, light.axis) > 0) {
        const float alpha = world_.material_of(from.enclosure.innermost().body).boundary.alpha();
        aim = Aim::through(std::array{Face{*from.up, world_.index_in(from.enclosure), alpha}},
                           light, 0);
        if (alpha > forgiving_alpha && !from.enclosure.is_nested()) {
            return aim;
        }
    }
    for (int attempt = 0; attempt < most_aiming_rays; ++attempt) {
        std::array<Face, most_aimed_faces> faces;
        std::size_t count = 0;
        float length = 0;
        Ray ray{from.position, aim.core.axis};
        for (Enclosure here = from.enclosure; !here.is_air() && count < faces.size();) {
            const std::optional<Hit> hit = world_.first_hit(ray, here);
            const std::optional<Crossing> crossing =
                hit && world_.material_of(hit->shape).volume() != nullptr
                    ? world_.crossing(*hit, ray.direction, here)
                    : std::nullopt;
            if (!crossing) {  // Something is in the way, but the true direction may get past it.
                return aim;
            }
            length = count == 0 ? hit->distance : length;
            faces[count++] = {-crossing->side.normal, 1 / crossing->eta,
                              crossing->boundary.alpha()};
            here = crossing->beyond;
            ray = crossing->point.leave(crossing->side.opposite().fold(
                refract(-ray.direction, crossing->side.normal, crossing->eta)));
        }
        const Vec3 previous = aim.core.axis;
        aim = Aim::through({faces.data(), count}, light, length);
        if (aim.core.versine_to(previous) < aim.core.versine / 16 + aim.blur * 4) {
            break;
        }
    }
    return aim;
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
    const auto& [point, side, beyond, eta, boundary] = way_out;
    if (!is_smaller(*target.light, point.leave(-side.face_normal).origin, widest)) {
        return {};
    }
    const DirectLight direct(world_.geometry(), {&target.light, 1});
    if (target.numbers && is_blurry(boundary.alpha(), 1 / eta)) {
        const LightSample sample = target.light->position()
                                       ? target.light->sample(point.position, *target.numbers)
                                       : target.sample;
        const Rgb light =
            sample.irradiance * Interaction::transmission(side, to_viewer, eta, boundary.alpha(),
                                                          sample.to_light, sampler);
        return !is_black(light) && direct.reaches(point, sample) ? light : Rgb{};
    }

    const Interaction interaction(side, to_viewer, eta, boundary.alpha(), sampler);
    const Ray onward = point.leave(interaction.direction(true));
    const auto [light, counted] =
        gather_at_face(direct, point, side, interaction, true, Widening::for_size_zero(), sampler);
    if (interaction.share(true) == 0 || is_black(direct.seen_along(onward, counted))) {
        return light;
    }
    const std::optional<Hit> blocker = world_.first_hit(onward, {});
    return light +
           direct.seen_along(
               {onward.origin, onward.direction, blocker ? blocker->distance : infinity}, counted) *
               interaction.share(true);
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
        if (!hit || world_.material_of(hit->shape).volume() == nullptr) {
            return {};
        }
        const std::optional<Crossing> crossing =
            world_.crossing(*hit, leg.ray.direction, leg.enclosure);
        if (!crossing || crossing->boundary.kind == Boundary::Kind::diffuse) {
            return {};
        }
        leg.ray.reach = crossing->point.distance_in_medium(leg.ray.direction, hit->distance);
        if (crossing->beyond.is_air()) {
            radiance = gather(*crossing, -leg.ray.direction, target, sampler);
            break;
        }
        const Interaction interaction(crossing->side, -leg.ray.direction, crossing->eta,
                                      crossing->boundary.alpha(), sampler);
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
        const float facing = from.up ? dot(*from.up, outline.cone.axis) + reach : 1;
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
                  worth * promise[chosen] / total};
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
    }
    if (target->cone.versine < Widening::for_size_zero().below) {
        target->cone = Cone::of_angle(target->cone.axis, Widening::for_size_zero().half_angle);
    }

    const Aim guess = aim(from, target->cone);
    const float optical_length =
        min_channel(from.layers[from.layer].medium.sigma_t()) * guess.length;
    const float survival = std::clamp(2 * std::exp(-optical_length / 4), least_survival, 1.0F);
    if (survival < 1 && sampler.draw1() >= survival) {
        return {};
    }
    const auto connect_by = [&, u = Vec2{u, v}](const auto& directions) {
        const Vec3 direction = directions.sample(u);
        const float density = target->probability * survival * directions.density(direction);
        return Connection{direction, follow(from, direction, *target, sampler) / density};
    };
    const AimDensity around(guess.core, guess.blur);
    return target->numbers && guess.normal
               ? connect_by(FacetAimDensity(target->cone.axis, *guess.normal, boundary.ior,
                                            boundary.alpha(), around))
               : connect_by(around);
}

}  // namespace pellucid
