#pragma once

#include "core/image/image.h"
#include "materials/profiles/profile.h"

// The two look-up tables of Penner and Borshukov, Pre-Integrated Skin Shading, GPU Pro 2 (2011).

namespace pellucid {

/// What takes the place of Lambert's clamped cosine on a ball, once a profile has spread it.
class CurvatureTable {
public:
    /// What the profile is integrated over. Penner's is a `ring`, which bleeds about a third as far
    /// as the true `sphere`. Many generators put 1-D Gaussians on the ring, which is the same as
    /// using the profile's marginal, and comes close to the sphere.
    enum class Domain { sphere, ring, marginal_ring };

    CurvatureTable(const Profile& profile, Domain domain);

    /// Each channel has a cosine of its own. `curvature` is in 1/mm.
    [[nodiscard]] Rgb at(Rgb cosines, float curvature) const;

    // An exported shader decodes these as `at` does.
    [[nodiscard]] const Image& entries() const { return gained_; }
    [[nodiscard]] float width() const { return width_; }

private:
    float width_;  // mm: the profile's scale, about which the rows are spaced.
    /// What is added to the clamped cosine, so that its kink stays sharp between the entries.
    Image gained_;
};

/// Turns the value of a filtered shadow back into a place in its penumbra, and gives what a profile
/// would make there of a sharper edge.
class PenumbraTable {
public:
    /// The filter is a disc, and so is the light that casts the sharper edge. `sharp_share` is the
    /// ratio of their widths.
    PenumbraTable(const Profile& profile, float sharp_share);

    /// `width` is that of the filter on the surface, in mm.
    [[nodiscard]] Rgb at(float shadow, float width) const;

    [[nodiscard]] const Image& entries() const { return light_; }
    [[nodiscard]] float width() const { return width_; }

private:
    float width_;
    Image light_;
};

}  // namespace pellucid
