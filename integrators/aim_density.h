#pragma once

#include "materials/optics/fresnel.h"
#include "materials/optics/ggx.h"

namespace pellucid {

/// Directions about a guess at the way to a light: most in a core as wide as the light looks, some
/// in a tail that falls as 1 / angle^2 in case the guess is off, and a few anywhere at all.
class AimDensity {
public:
    /// `core` is the light's refracted cone; `blur` is the versine of a rough face's lobe.
    AimDensity(const Cone& core, float blur)
        : core_(core),
          is_blurred_(blur > core.versine / 4),
          width_(core.versine + blur),
          tail_span_(std::log1p(2 / width_)) {}

    [[nodiscard]] Vec3 sample(Vec2 u) const {
        float versine = 0;
        switch (pick(shares, 3, u.x)) {
            case 0:
                versine =
                    is_blurred_ ? 2 * width_ * u.x / (width_ + 2 * (1 - u.x)) : u.x * core_.versine;
                break;
            case 1:
                versine = width_ * std::expm1(u.x * tail_span_);
                break;
            default:
                versine = 2 * u.x;
        }
        return core_.direction_at(std::min(versine, 2.0F), u.y);
    }

    /// Per steradian.
    [[nodiscard]] float density(Vec3 direction) const {
        const float widened = core_.versine_to(direction) + width_;
        const float sharp = core_.contains(direction) ? 1 / core_.versine : 0;
        const float core = is_blurred_ ? width_ * (width_ + 2) / (2 * square(widened)) : sharp;
        return (shares[0] * core + shares[1] / (widened * tail_span_) + shares[2] / 2) / (2 * pi);
    }

private:
    static constexpr std::array shares{0.6875F, 0.28125F, 0.03125F};

    Cone core_;
    bool is_blurred_;
    float width_;  // A versine.
    float tail_span_;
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
