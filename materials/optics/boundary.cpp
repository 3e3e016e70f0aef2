#include "materials/optics/boundary.h"

#include <bit>

namespace pellucid {
namespace {

/// Below this alpha, a lobe is narrower than floats can resolve well.
constexpr float smoothest_rough = 1e-4F;

Vec3 upside_down(Vec3 v) { return {v.x, v.y, -v.z}; }

/// The local direction of travel, which is never quite level.
Vec3 arrival(const Frame& frame, Vec3 to_viewer) {
    const Vec3 view = frame.to_local(to_viewer);
    return {-view.x, -view.y, std::min(-view.z, -1e-7F)};
}

/// The same height, as a depth into the microsurface from its other side.
float depth_from_beyond(float depth) { return -std::log(std::max(-std::expm1(-depth), 1e-30F)); }

}  // namespace

float Boundary::transmittance(float cosine, std::uint32_t trials) const {
    const Vec3 normal{0, 0, 1};
    const Vec3 to_light{safe_sqrt(1 - square(cosine)), 0, cosine};
    double total = 0;
    for (std::uint32_t i = 0; i < trials; ++i) {
        Sampler sampler(0, i);
        total += Interaction({normal, normal}, to_light, ior, microsurface(), sampler).share(true);
    }
    return static_cast<float>(total / trials);
}

Interaction::Interaction(const Side& side, Vec3 to_viewer, float eta, Microsurface surface,
                         Sampler& sampler)
    : side_(side),
      to_viewer_(to_viewer),
      eta_(eta),
      ggx_{surface.alpha},
      is_single_bounce_(surface.is_single_bounce) {
    if (ggx_.alpha < smoothest_rough ||
        std::abs(eta - 1) * ggx_.alpha < square(smoothest_rough) * 100) {
        reflectance_ = fresnel(dot(to_viewer, side.normal), eta);
        transmittance_ = 1 - reflectance_;
        is_transmitted_ =
            reflectance_ == 0 || (reflectance_ < 1 && sampler.draw1() >= reflectance_);
    } else if (is_single_bounce_) {
        bounce_once(sampler);
    } else {
        walk_microsurface(sampler);
    }
}

/// Returns the new direction of travel, with +Z towards the side that the path is then on.
Vec3 Interaction::meet_facet(Vec3 travel, const std::array<float, 4>& u) {
    const float eta = is_transmitted_ ? 1 / eta_ : eta_;
    const Vec3 facet = ggx_.sample_visible(-travel, {u[0], u[1]});
    if (u[2] < fresnel(std::max(-dot(travel, facet), 0.0F), eta)) {
        return normalize(reflect(-travel, facet));
    }
    is_transmitted_ = !is_transmitted_;
    return upside_down(refract(-travel, facet, eta));
}

void Interaction::bounce_once(Sampler& sampler) {
    const Frame frame(side_.normal);
    const std::array<float, 4> u = sampler.draw<4>();
    const Vec3 travel = meet_facet(arrival(frame, to_viewer_), u);
    bounce_count_ = 1;
    (is_transmitted_ ? transmittance_ : reflectance_) = u[3] < ggx_.unmasked(travel) ? 1 : 0;
    departure_ = frame.to_world(is_transmitted_ ? upside_down(travel) : travel);
}

void Interaction::walk_microsurface(Sampler& sampler) {
    const Frame frame(side_.normal);
    std::array<float, 4> u = sampler.draw<4>();
    Random random = sampler.stream();
    Vec3 travel = arrival(frame, to_viewer_);
    float depth = 0;
    while (true) {
        // Facets are met at a rate, per unit of depth, of their projected area over |cosine|.
        const float area = ggx_.projected_area(-travel);
        const float rise = -std::log(1 - u[3]) * travel.z;
        if (travel.z > 0 && rise >= depth * area) {
            break;
        }
        depth -= rise / area;
        if (bounce_count_ < most_bounces) {
            bounces_[bounce_count_++] = {{-travel.x, -travel.y, -travel.z}, depth, is_transmitted_};
        }

        const bool was_beyond = is_transmitted_;
        travel = meet_facet(travel, u);
        depth = is_transmitted_ == was_beyond ? depth : depth_from_beyond(depth);
        std::ranges::generate(u, [&] { return random.uniform(); });
    }
    (is_transmitted_ ? transmittance_ : reflectance_) = 1;
    departure_ = frame.to_world(is_transmitted_ ? upside_down(travel) : travel);
}

Vec3 Interaction::direction(bool transmitted) const {
    Vec3 direction = departure_;
    if (eta_ == 1) {
        direction = -to_viewer_;
    } else if (is_smooth()) {
        direction = transmitted ? refract(to_viewer_, side_.normal, eta_)
                                : reflect(to_viewer_, side_.normal);
    }
    return (transmitted ? side_.opposite() : side_).fold(direction);
}

/// The density of the direction in which one facet sends the path, by reflection or `through` it.
float Interaction::facet_density(Vec3 to_viewer, Vec3 to_light, float eta, bool through) const {
    const auto [density, cosine] = ggx_.link(to_viewer, to_light, eta, through);
    if (density == 0) {
        return 0;
    }
    const float reflectance = fresnel(cosine, eta);
    return density * (through ? 1 - reflectance : reflectance);
}

/// Of a way that leaves for a light on the viewer's side at a later bounce, the share that is
/// counted by the walk from the viewer. Each end claims it by how readily it takes its own first
/// step, and more so if it is grazing, since the other walk seldom ends high enough for it.
float Interaction::share_of_this_end(int bounce, Vec3 light) const {
    const auto backward = [&](int index) {
        const auto& [view, depth, is_beyond] = bounces_[index];
        return Vec3{view[0], view[1], is_beyond ? -view[2] : view[2]};
    };
    const auto claim = [&](Vec3 end, Vec3 onward, bool through) {
        return facet_density(end, onward, eta_, through) / (end.z + 0.1F);
    };
    const float own = claim(backward(0), -backward(1), bounces_[1].is_beyond);
    const float other = claim(light, backward(bounce), bounces_[bounce].is_beyond);
    return own > 0 ? own / (own + other) : 0;
}

/// Sums, over the bounces, the chance of scattering towards the light and meeting no more facets.
float Interaction::estimate(Vec3 to_light, Terms terms) const {
    if (terms == Terms::after_refraction && (bounce_count_ < 2 || !bounces_[1].is_beyond)) {
        return 0;
    }
    const Vec3 light = Frame(side_.normal).to_local(to_light);
    const bool light_is_beyond = light.z < 0;
    const float lambda = ggx_.projected_area({light.x, light.y, -std::abs(light.z)}) /
                         std::max(std::abs(light.z), 1e-10F);
    float total = 0;
    const bool is_balanced = terms == Terms::balanced || terms == Terms::balanced_but_first;
    for (int i = terms == Terms::after_refraction || terms == Terms::balanced_but_first ? 1 : 0;
         i < bounce_count_; ++i) {
        const auto& [view, depth, is_beyond] = bounces_[i];
        const bool through = is_beyond != light_is_beyond;
        if (terms == Terms::first_and_reflected && through && i > 0) {
            continue;
        }
        const float density =
            facet_density({view[0], view[1], view[2]}, is_beyond ? upside_down(light) : light,
                          is_beyond ? 1 / eta_ : eta_, through);
        if (i == 0 && !through) {  // Its mean over depth has a closed form.
            const float rate = ggx_.projected_area({view[0], view[1], view[2]}) / view[2];
            total += density * rate / (rate + lambda);
        } else if (density > 0) {
            total += density * std::exp(-lambda * (through ? depth_from_beyond(depth) : depth)) *
                     (is_balanced ? share_of_this_end(i, light) : 1);
        }
    }
    return total;
}

float Interaction::single_bounce_value(Vec3 to_light) const {
    const Frame frame(side_.normal);
    const Vec3 light = frame.to_local(to_light);
    return facet_density(-arrival(frame, to_viewer_), light, eta_, light.z < 0) *
           ggx_.unmasked({light.x, light.y, std::abs(light.z)});
}

Side Interaction::side_of(Vec3 direction) const {
    return dot(direction, side_.face_normal) > 0 ? side_ : side_.opposite();
}

float Interaction::density(Vec3 to_light) const {
    // The first bounce, and a little everywhere for the rest. It only has to be consistent.
    const Frame frame(side_.normal);
    return 0.05F * ggx_.alpha + side_of(to_light).folded(to_light, [&](Vec3 direction) {
        const Vec3 light = frame.to_local(direction);
        return facet_density(frame.to_local(to_viewer_), light, eta_, light.z < 0);
    });
}

float Interaction::value(Vec3 to_light) const {
    return side_of(to_light).folded(to_light, [&](Vec3 direction) {
        return is_single_bounce_ ? single_bounce_value(direction) : estimate(direction);
    });
}

float Interaction::transmission(const Side& side, Vec3 to_viewer, float eta, Microsurface surface,
                                Vec3 to_light, Sampler& sampler) {
    const Side beyond = side.opposite();
    if (dot(to_light, beyond.face_normal) <= 0) {
        return 0;
    }
    const Interaction from_viewer(side, to_viewer, eta, surface, sampler);
    // A walk from the light would rarely end high enough on the microsurface for a grazing viewer.
    if (surface.is_single_bounce ||
        dot(to_viewer, side.normal) < std::min(1.5F * surface.alpha, 0.5F)) {
        return from_viewer.value(to_light);
    }
    return beyond.folded(to_light, [&](Vec3 light) {
        const Interaction from_light(beyond, light, 1 / eta, surface, sampler);
        const float by_reciprocity =
            square(eta) * dot(light, beyond.normal) / dot(to_viewer, side.normal);
        return from_light.estimate(to_viewer, Terms::first_and_reflected) * by_reciprocity +
               from_viewer.estimate(light, Terms::after_refraction);
    });
}

Response Interaction::respond(Vec3 to_light) const {
    // Light from ahead may pass through a bump, by two sharp refractions. A walk from either end
    // alone finds some of those ways seldom, and then very bright.
    const bool is_ahead = !is_single_bounce_ && eta_ > 1 && dot(to_viewer_, to_light) < 0.3F &&
                          dot(to_light, side_.face_normal) > 0;
    const auto from_both_ends = [&](Vec3 light) {
        Sampler sampler(std::bit_cast<std::uint32_t>(bounces_[0].depth), 0);
        const Interaction from_light(side_, light, eta_, {ggx_.alpha}, sampler);
        const float by_reciprocity =
            dot(light, side_.normal) / std::max(dot(to_viewer_, side_.normal), 1e-7F);
        return estimate(light, Terms::balanced) +
               from_light.estimate(to_viewer_, Terms::balanced_but_first) * by_reciprocity;
    };
    const float estimated = is_ahead ? side_.folded(to_light, from_both_ends) : value(to_light);
    return {estimated, estimated > 0 ? density(to_light) : 0};
}

float Interaction::spread(bool transmitted) const {
    if (is_smooth()) {
        return 0;
    }
    return ggx_.alpha * (transmitted ? std::abs(1 / eta_ - 1) : 2);
}

}  // namespace pellucid
