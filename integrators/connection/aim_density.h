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
    explicit AimDensity(const Aims& aims) : aims_(aims) {
        float total = 0;
        for (int i = 0; i < aims.count; ++i) {
            total += aims.items[i].promise;
            tail_spans_[i] = std::log1p(2 / width_of(aims.items[i]));
        }
        for (int i = 0; i < aims.count; ++i) {
            aim_shares_[i] = aims.items[i].promise / total;
        }
    }

    [[nodiscard]] Vec3 sample(Vec2 u) const {
        const int part = pick(shares, 4, u.x);
        if (part >= possible) {
            return (part == possible ? aims_.possible : Cone{}).sample(u);
        }
        const int index = pick(aim_shares_, aims_.count, u.y);
        const Aim& aim = aims_.items[index];
        const float width = width_of(aim);
        float versine = u.x * aim.core.versine;
        if (part == tail) {
            versine = width * std::expm1(u.x * tail_spans_[index]);
        } else if (is_blurred(aim)) {
            versine = 2 * width * u.x / (width + 2 * (1 - u.x));
        }
        return aim.core.direction_at(std::min(versine, 2.0F), u.y);
    }

    /// Per steradian.
    [[nodiscard]] float density(Vec3 direction) const {
        // Summed per unit of versine, which is 2 pi steradians.
        const auto uniform_in = [&](const Cone& cone) {
            return cone.contains(direction) ? 1 / cone.versine : 0;
        };
        float total = shares[possible] * uniform_in(aims_.possible) + shares[anywhere] / 2;
        for (int i = 0; i < aims_.count; ++i) {
            const Aim& aim = aims_.items[i];
            const float width = width_of(aim);
            const float widened = aim.core.versine_to(direction) + width;
            const float in_core = is_blurred(aim) ? width * (width + 2) / (2 * square(widened))
                                                  : uniform_in(aim.core);
            total += aim_shares_[i] *
                     (shares[core] * in_core + shares[tail] / (widened * tail_spans_[i]));
        }
        return total / (2 * pi);
    }

private:
    enum Part { core, tail, possible, anywhere };
    static constexpr std::array shares{0.625F, 0.25F, 0.09375F, 0.03125F};

    static float width_of(const Aim& aim) { return aim.core.versine + aim.blur; }
    static bool is_blurred(const Aim& aim) { return aim.blur > aim.core.versine / 4; }

    const Aims& aims_;
    std::array<float, Aims::capacity> aim_shares_{};
    std::array<float, Aims::capacity> tail_spans_{};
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
