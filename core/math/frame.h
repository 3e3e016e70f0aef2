#pragma once

#include "core/math/vector.h"

namespace pellucid {

/// An orthonormal basis whose third axis is a given unit vector (Duff et al. 2017).
struct Frame {
    Vec3 x;
    Vec3 y;
    Vec3 z;

    explicit Frame(Vec3 axis) : z(axis) {
        const float sign = std::copysign(1.0F, z.z);
        const float a = -1.0F / (sign + z.z);
        const float b = z.x * z.y * a;
        x = {1.0F + sign * z.x * z.x * a, sign * b, -sign * z.x};
        y = {b, sign + z.y * z.y * a, -z.y};
    }

    [[nodiscard]] Vec3 to_local(Vec3 v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
    [[nodiscard]] Vec3 to_world(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
};

/// The mirror image of `v` in the plane whose unit normal is given.
inline Vec3 mirror(Vec3 v, Vec3 normal) { return v - normal * (2.0F * dot(v, normal)); }

/// `normal` or its opposite, whichever is on the side of `v`.
inline Vec3 facing(Vec3 normal, Vec3 v) { return dot(normal, v) < 0 ? -normal : normal; }

}  // namespace pellucid
