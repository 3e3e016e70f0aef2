#pragma once

#include <vector>

namespace pellucid {

/// The few directions that stand for a hemisphere. In a flat stack, azimuth does not matter to how
/// much light comes back, so a direction is only its cosine to the normal.
struct Directions {
    std::vector<double> cosines;  // Ascending.
    std::vector<double> weights;  // For an integral over the cosine; they sum to 1.

    /// Half lie on each side of the critical angle, where radiance has a kink.
    Directions(int count, float ior);

    [[nodiscard]] int size() const { return static_cast<int>(cosines.size()); }
    /// The share of diffuse light that travels in a direction.
    [[nodiscard]] double diffuse_share(int i) const { return 2 * cosines[i] * weights[i]; }
};

}  // namespace pellucid
