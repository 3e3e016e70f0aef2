#pragma once

#include "materials/skin/rgb_skin.h"

namespace pellucid {

template <class Amount>
struct Pigments {
    Amount melanin;
    Amount blend;
    Amount blood;
    Amount oxygenation;
};

constexpr Pigments<float> most_pigments{0.5F, 1, 0.1F, 1};

/// The tint that gives three channels the colour which pigments have over the whole spectrum.
class PigmentTable {
public:
    /// A pigment that is constant takes one node, at its own value.
    PigmentTable(const StackSolver& solver, const RgbSkin& skin, const Pigments<Texture>& maps);

    [[nodiscard]] Tint tint(const Pigments<float>& pigments) const;

private:
    Pigments<int> node_counts_;
    std::vector<Tint> tints_;  // Melanin varies slowest, and oxygenation fastest.
};

}  // namespace pellucid
