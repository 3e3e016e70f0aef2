#pragma once

#include "core/geometry/patches.h"

namespace pellucid {

/// A triangle, or a part of one, with the shading normals that are interpolated across it.
struct Facet {
    Corners corners;
    Corners normals;  // Not of unit length.

    static Facet of(const Shape& shape, std::uint32_t triangle);

    [[nodiscard]] Patch bounds() const;
    [[nodiscard]] std::array<Facet, 4> quarters() const;
    /// The part in which each corner has at least the given barycentric weight.
    [[nodiscard]] Facet part(Vec3 least) const;
};

}  // namespace pellucid
