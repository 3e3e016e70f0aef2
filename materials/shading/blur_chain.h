#pragma once

#include "core/image/image.h"
#include "core/math/vector.h"
#include "core/sampling/random.h"
#include "materials/profiles/gaussians.h"

namespace pellucid {

/// The separable blurs of texture-space diffusion. Each Gaussian's level starts from the one
/// before, and so adds only the difference of their variances, with seven taps along u and seven
/// along v.
class BlurChain {
public:
    /// `stretch` is how many texels make a mm along u and along v, and `typical` is a middling
    /// value of that. The Gaussians run from narrow to wide.
    BlurChain(std::span<const Gaussian> terms, Grid<Vec2> stretch, float typical);

    /// The sum of the levels, by their weights.
    [[nodiscard]] Image blur(Image light) const;
    /// One level alone.
    [[nodiscard]] Image blur(Image light, int level) const;

    /// A level's deviation, in typical texels.
    [[nodiscard]] float texels_spanned(int level) const { return levels_[level].deviation; }

    /// One of the texels that a level's value at `place` is made of, by its share in it. The mean
    /// of any light over such texels is what `blur` would give, with no need to bake that light.
    [[nodiscard]] std::array<int, 2> draw_texel(Vec2 place, int level, Random& random) const;

private:
    struct Pass {
        float spacing;       // Of its taps, in mm.
        Grid<Vec2> stretch;  // Blurred as far as the light is before it.
    };
    struct Level {
        std::size_t pass_count;
        Rgb weight;
        float deviation;  // In typical texels.
    };

    [[nodiscard]] Image through_passes(Image light, std::size_t first, std::size_t end) const;

    int width_;
    int height_;
    std::vector<Pass> passes_;
    std::vector<Level> levels_;
};

}  // namespace pellucid
