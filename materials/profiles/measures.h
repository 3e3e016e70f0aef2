#pragma once

#include "materials/profiles/profile.h"

// What the fakes ask of a profile. All of it concerns the shape alone, as if the total were 1.

namespace pellucid {

/// The share of the power that comes out further than `radius` mm away.
Rgb share_beyond(const Profile& profile, float radius);

/// In mm, for each channel.
Rgb radii_holding(const Profile& profile, float share);

/// The same profile with each channel's distances multiplied by a factor.
Profile stretched(const Profile& profile, Rgb factor);

/// What a profile makes of a straight shadow edge on a plane.
class EdgeResponse {
public:
    explicit EdgeResponse(const Profile& profile);

    /// The share of the lit level that is left `distance` mm into the shadow. On the lit side the
    /// distance is negative.
    [[nodiscard]] Rgb at(float distance) const;
    /// Its slope, in 1/mm: the profile integrated along the edge.
    [[nodiscard]] Rgb marginal(float distance) const;
    /// The distance at which every channel has fallen to `share`.
    [[nodiscard]] float reach(float share) const;

private:
    std::vector<Rgb> left_;   // At each ring's inner radius.
    std::vector<Rgb> slope_;  // Across each ring.
};

}  // namespace pellucid
