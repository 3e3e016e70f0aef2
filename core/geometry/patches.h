#pragma once

#include "core/geometry/shape.h"

// Pieces of surface, sixteen side by side, and what SIMD lanes can ask of all of them at once.

namespace pellucid {

constexpr int bundle_size = 16;
using Row = std::array<float, bundle_size>;
using VectorRow = std::array<Row, 3>;

inline Vec3 vector_in(const VectorRow& rows, int slot) {
    return {rows[0][slot], rows[1][slot], rows[2][slot]};
}

/// Bounds on a piece of surface: a ball that holds it, and one that holds its unit normals.
struct Patch {
    Vec3 centre;
    float radius = 0;  // mm
    Vec3 normal;
    float spread = 0;
};

struct alignas(64) Patches {
    VectorRow centre;
    Row radius;
    VectorRow normal;
    Row spread;

    [[nodiscard]] Patch operator[](int slot) const {
        return {vector_in(centre, slot), radius[slot], vector_in(normal, slot), spread[slot]};
    }
};

/// Triangles that lie close together. Spare slots repeat one of them.
struct alignas(64) Cluster {
    std::array<VectorRow, 3> corners;
    VectorRow face_normal;  // Zero if the triangle has no area to speak of.
    Row clearance;
    std::array<std::uint32_t, bundle_size> triangles;

    [[nodiscard]] Corners corners_in(int slot) const {
        return {vector_in(corners[0], slot), vector_in(corners[1], slot),
                vector_in(corners[2], slot)};
    }
};

/// Lower bounds on the distance from a point to each piece, in mm.
void measure_gaps(const Patches& patches, Vec3 point, Row& gaps);
void measure_gaps(const Cluster& cluster, Vec3 point, Row& gaps);

/// The first triangle by which a ray gets from the inside to the outside. As for a medium, its
/// distance stops short by the clearance. No ray slips between two triangles.
std::optional<Hit> first_exit(std::span<const Cluster* const> clusters, std::uint32_t shape,
                              const Ray& ray);

}  // namespace pellucid
