#pragma once

#include "integrators/connection/aim.h"
#include "materials/optics/fresnel.h"
#include "materials/optics/ggx.h"

namespace pellucid {

/// Directions about the guesses at the way to a light. Most lie in a core as wide as the light
/// looks, and some in a tail that falls as 1 / angle^2 in case the guess is off. In case a way was
/// missed, some lie wherever one could be, and a few anywhere at all.
class AimDensity {
public:
    explicit AimDensity(const Aims& aims)
        : aims_(aims), shares_(aims.is_exhaustive ? trusting_shares : wary_shares) {}

    [[nodiscard]] Vec3 sample(Vec2 u) const {
        const int part = pick(shares_, 4, u.x);
        if (part >= possible) {
            return (part == possible ? aims_.possible : Cone{}).sample(u);
        }
        const Aim& aim =
            aims_.items[pick(Promises{aims_.items}, static_cast<int>(aims_.items.size()), u.y)];
        const float width = width_of(aim);
        if (part == core && !is_blurred(aim)) {
            return stretched(aim, aim.core.sample(u), aim.squeeze);
        }
        const float versine = part == tail ? width * std::expm1(u.x * tail_span(aim))
                                           : 2 * width * u.x / (width + 2 * (1 - u.x));
        return aim.core.direction_at(std::min(versine, 2.0F), u.y);
    }

    /// Per steradian.
    [[nodiscard]] float density(Vec3 direction) const {
        // Summed per unit of versine, which is 2 pi steradians.
        float aimed = 0;
        for (const Aim& aim : aims_.items) {
            const float width = width_of(aim);
            const float widened = aim.core.versine_to(direction) + width;
            const float in_core = is_blurred(aim) ? width * (width + 2) / (2 * square(widened))
                                                  : in_squeezed_core(aim, direction);
            aimed += aim.promise *
                     (shares_[core] * in_core + shares_[tail] / (widened * tail_span(aim)));
        }
        return (aimed / aims_.promise() +
                shares_[possible] * uniform_in(aims_.possible, direction) + shares_[anywhere] / 2) /
               (2 * pi);
    }

private:
    enum Part { core, tail, possible, anywhere };
    using Shares = std::array<float, 4>;
    static constexpr Shares wary_shares{0.625F, 0.25F, 0.09375F, 0.03125F};
    static constexpr Shares trusting_shares{0.9375F, 0.046875F, 0.0078125F, 0.0078125F};

    struct Promises {
        std::span<const Aim> aims;
        float operator[](int index) const { return aims[index].promise; }
    };

    static float width_of(const Aim& aim) { return aim.core.versine + aim.blur; }
    static float tail_span(const Aim& aim) { return std::log(1 + 2 / width_of(aim)); }
    static bool is_blurred(const Aim& aim) { return aim.blur > aim.core.versine / 4; }
    static float uniform_in(const Cone& cone, Vec3 direction) {
        return cone.contains(direction) ? 1 / cone.versine : 0;
    }

    /// Scales a direction's offset from the aim's axis, in the plane of incidence.
    static Vec3 stretched(const Aim& aim, Vec3 direction, float factor) {
        if (factor == 1) {
            return direction;
        }
        const Vec3 axis = aim.core.axis;
        const Vec3 along = normalize_or(cross(axis, cross(axis, *aim.normal)), Frame(axis).x);
        const Vec3 offset = direction - axis * dot(direction, axis) +
                            along * (dot(direction, along) * (factor - 1));
        return offset + axis * safe_sqrt(1 - squared_length(offset));
    }

    static float in_squeezed_core(const Aim& aim, Vec3 direction) {
        if (aim.squeeze == 1 || !aim.core.contains(direction)) {
            return uniform_in(aim.core, direction);
        }
        const Vec3 round = stretched(aim, direction, 1 / aim.squeeze);
        return aim.core.contains(round)
                   ? dot(direction, aim.core.axis) /
                         (dot(round, aim.core.axis) * aim.squeeze * aim.core.versine)
                   : 0;
    }

    const Aims& aims_;
    const Shares& shares_;
};

/// The same for a rough face, where it is better to follow one ray of the light in through a facet.
/// Light that bounces between facets comes in any direction, so some of these do too.
class FacetAimDensity {
public:
    /// `normal` is the guess at the face's, outward, and `eta` is the index inside over that
    /// outside.
    FacetAimDensity(Vec3 to_light, Vec3 normal, float eta, float alpha, const AimDensity& fallback)
        : frame_(normal),
          to_light_(frame_.to_local(to_light)),
          eta_(eta),
          ggx_{alpha},
          fallback_(fallback) {
        to_light_ = normalize(Vec3{to_light_.x, to_light_.y, std::max(to_light_.z, 0.05F)});
    }

    [[nodiscard]] Vec3 sample(Vec2 u) const {
        switch (pick(shares, 3, u.x)) {
            case 0:
                return -frame_.to_world(
                    refract(to_light_, ggx_.sample_visible(to_light_, u), eta_));
            case 1:
                return hemisphere().sample(u);
            default:
                return fallback_.sample(u);
        }
    }

    [[nodiscard]] float density(Vec3 direction) const {
        return shares[0] * ggx_.link(to_light_, -frame_.to_local(direction), eta_, true).density +
               (hemisphere().contains(direction) ? shares[1] / hemisphere().solid_angle() : 0) +
               shares[2] * fallback_.density(direction);
    }

private:
    static constexpr std::array shares{0.625F, 0.25F, 0.125F};

    [[nodiscard]] Cone hemisphere() const { return {frame_.z, 1}; }

    Frame frame_;
    Vec3 to_light_;
    float eta_;
    Ggx ggx_;
    AimDensity fallback_;
};

}  // namespace pellucid
