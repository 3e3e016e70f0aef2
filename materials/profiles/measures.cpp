#include "materials/profiles/measures.h"

namespace pellucid {

Rgb share_beyond(const Profile& profile, float radius) {
    const int first = Profile::ring_at(radius);
    const float inner = Profile::inner_radius(first);
    const float passed = std::clamp((square(radius) - square(inner)) /
                                        (square(Profile::inner_radius(first + 1)) - square(inner)),
                                    0.0F, 1.0F);
    Rgb total;
    for (int channel = 0; channel < 3; ++channel) {
        for (int ring = Profile::ring_count - 1; ring >= first; --ring) {
            total[channel] += profile.share(channel, ring) * (ring == first ? 1 - passed : 1);
        }
    }
    return total;
}

Rgb radii_holding(const Profile& profile, float share) {
    return {profile.radius_holding(0, share), profile.radius_holding(1, share),
            profile.radius_holding(2, share)};
}

Profile stretched(const Profile& profile, Rgb factor) {
    if (factor == Rgb{1.0F}) {
        return profile;
    }
    Profile::Rings power;
    for (int channel = 0; channel < 3; ++channel) {
        const double shift = std::log2(factor[channel]) * Profile::rings_per_octave;
        const int whole = static_cast<int>(std::floor(shift));
        power[channel].resize(Profile::ring_count);
        const auto moved = [&](int ring) -> double& {
            return power[channel][std::clamp(ring + whole, 0, Profile::ring_count - 1)];
        };
        for (int ring = 0; ring < Profile::ring_count; ++ring) {
            moved(ring) += profile.share(channel, ring) * (1 - (shift - whole));
            moved(ring + 1) += profile.share(channel, ring) * (shift - whole);
        }
    }
    return Profile(power).with_total(profile.total());
}

EdgeResponse::EdgeResponse(const Profile& profile)
    : left_(Profile::ring_count + 1), slope_(Profile::ring_count) {
    // A circle of radius r about a point x from the edge has acos(x / r) / pi of its length across
    // it. Rings widen geometrically, so that depends only on how many rings lie between the two.
    std::vector<double> across(Profile::ring_count);
    for (int gap = 0; gap < Profile::ring_count; ++gap) {
        across[gap] = std::acos(std::exp2(-(gap + 0.5) / Profile::rings_per_octave)) / pi;
    }
    for (int channel = 0; channel < 3; ++channel) {
        double further = 0;
        for (int ring = Profile::ring_count - 1; ring >= 0; --ring) {
            double left = ring == 0 ? 0.5 : 0;
            for (int outer = ring; ring > 0 && outer < Profile::ring_count; ++outer) {
                left += profile.share(channel, outer) * across[outer - ring];
            }
            left_[ring][channel] = static_cast<float>(left);
            slope_[ring][channel] = static_cast<float>(std::max(left - further, 0.0)) /
                                    (Profile::inner_radius(ring + 1) - Profile::inner_radius(ring));
            further = left;
        }
    }
}

Rgb EdgeResponse::at(float distance) const {
    const int ring = Profile::ring_at(std::abs(distance));
    const Rgb left =
        max(left_[ring] - slope_[ring] * (std::abs(distance) - Profile::inner_radius(ring)), 0);
    return distance < 0 ? Rgb{1.0F} - left : left;
}

Rgb EdgeResponse::marginal(float distance) const {
    return slope_[Profile::ring_at(std::abs(distance))];
}

float EdgeResponse::reach(float share) const {
    const auto fallen =
        std::ranges::find_if(left_, [share](Rgb left) { return max_channel(left) <= share; });
    return Profile::inner_radius(static_cast<int>(fallen - left_.begin()));
}

}  // namespace pellucid
