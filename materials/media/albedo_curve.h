#pragma once

#include "materials/slab/stack_solver.h"

// Absorption is given here by van de Hulst's similarity parameter,
//     s = sqrt(sigma_a / (sigma_a + sigma_s (1 - g))),
// which runs from 0 when lossless to 1 for a pure absorber, and on which albedo depends gently.

namespace pellucid {

/// sigma_a / sigma_t
inline float absorbed_share(float s, float g) { return s * s * (1 - g) / (1 - g * s * s); }

/// The s that OpenPBR and glTF prescribe for an albedo: van de Hulst's fit for a half-space under
/// diffuse light, with no boundary.
float van_de_hulst_similarity(float albedo);

/// The albedo of a half-space behind one boundary and with one g, and its inverse.
///
/// The odds against coming back, (1 - albedo) / albedo, are nearly in proportion to s / (1 - s).
/// Tabulating the ratio of the two keeps both ends exact, and dark colours as accurate as any.
class AlbedoCurve {
public:
    AlbedoCurve(const StackSolver& solver, float g);

    [[nodiscard]] float albedo(float s) const;
    [[nodiscard]] float similarity(float albedo) const;

private:
    static constexpr int node_count = 256;
    std::array<float, node_count> ratio_by_similarity_{};
    std::array<float, node_count> ratio_by_albedo_{};  // Even in its square root.
};

}  // namespace pellucid
