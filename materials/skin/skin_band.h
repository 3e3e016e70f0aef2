#pragma once

#include "materials/slab/stack_solver.h"

namespace pellucid {

/// How much skin's two layers absorb, each as sqrt(sigma_a / sigma_t), on which colour depends
/// gently.
struct Absorption {
    float epidermis = 0;
    float dermis = 0;

    static float of(float sigma_s, float sigma_a) {
        return std::sqrt(sigma_a / (sigma_s + sigma_a));
    }
    static float sigma_a(float sigma_s, float absorption) {
        return sigma_s * square(absorption) / (1 - square(absorption));
    }
};

/// The colour of skin at one wavelength, for any absorption in its layers.
class SkinBand {
public:
    /// One for each of the bands, tabulated at `node_count` absorptions of each layer.
    static std::vector<SkinBand> tabulate(const StackSolver& solver, std::span<const int> bands,
                                          int node_count);

    [[nodiscard]] float color(Absorption absorption) const;
    /// The absorption of one layer that, with the other's, comes nearest to a colour.
    [[nodiscard]] float epidermis_for(float color, float dermis) const;
    [[nodiscard]] float dermis_for(float color, float epidermis) const;

private:
    int node_count_ = 0;
    /// Of the colour over the epidermis's single-scattering albedo, which stays finite at black.
    std::vector<float> logarithms_;
};

}  // namespace pellucid
