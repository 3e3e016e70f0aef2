#pragma once

#include "core/math/frame.h"
#include "core/math/quick.h"

// Maps from the unit square to other domains. Densities of directions are per steradian.

namespace pellucid {

/// The point at a radius from the Z axis, `turn` of the way round it.
inline Vec3 around_z(float radius, float turn, float z) {
    const auto [x, y] = on_unit_circle(turn);
    return {radius * x, radius * y, z};
}

inline Vec3 sample_unit_disc(Vec2 u) { return around_z(std::sqrt(u.x), u.y, 0); }

/// About +Z, with density z / pi.
inline Vec3 sample_cosine(Vec2 u) { return around_z(std::sqrt(u.x), u.y, std::sqrt(1.0F - u.x)); }

/// The directions within some angle of an axis. It keeps 1 - cos(angle), since the cosine of a
/// sun's radius is too near 1 for a float.
struct Cone {
    Vec3 axis{0, 0, 1};
    float versine = 2;  // The whole sphere.

    static Cone of_angle(Vec3 axis, float half_angle) {
        return {axis, 2.0F * square(std::sin(half_angle / 2.0F))};
    }
    static Cone of_sine(Vec3 axis, float sine) {
        return {axis, square(sine) / (1.0F + safe_sqrt(1.0F - square(sine)))};
    }

    [[nodiscard]] float solid_angle() const { return 2.0F * pi * versine; }
    /// 1 - cos of the angle from the axis, accurate for small angles.
    [[nodiscard]] float versine_to(Vec3 direction) const {
        return squared_length(direction - axis) / 2.0F;
    }
    [[nodiscard]] bool contains(Vec3 direction) const {
        return versine_to(direction) <= versine || versine == 2;
    }
    [[nodiscard]] Vec3 direction_at(float drop, float turn) const {
        return Frame(axis).to_world(around_z(safe_sqrt(drop * (2.0F - drop)), turn, 1.0F - drop));
    }
    /// Uniform over the cone.
    [[nodiscard]] Vec3 sample(Vec2 u) const { return direction_at(u.x * versine, u.y); }
};

/// Picks one of a few weights in proportion to its size, and stretches `u` for another use.
template <class Weights>
int pick(const Weights& weights, int count, float& u) {
    float total = 0;
    for (int i = 0; i < count; ++i) {
        total += weights[i];
    }
    float rest = u * total;
    int chosen = 0;
    for (int i = 0; i < count && rest >= 0; ++i) {
        if (weights[i] > 0) {
            chosen = i;
            u = std::min(rest / weights[i], largest_below_one);
        }
        rest -= weights[i];
    }
    return chosen;
}

/// The share of one of two sampling techniques in their sum (Veach's power heuristic).
inline float mis_weight(float density, float other_density) {
    return density > 0 ? 1.0F / (1.0F + square(other_density / density)) : 0.0F;
}

}  // namespace pellucid
