#pragma once

#include "materials/media/medium.h"

// A walk is sampled by one of six techniques: for one of three channels, guided back to the
// nearest surface, or on through the body.
//
// Guided flights follow the exponential mode in which light leaves a half-space (Dwivedi sampling;
// Krivanek and d'Eon 2014, and for two sides Meng et al. 2016). With mu the cosine to the guiding
// direction and k the "pull", directions are drawn in proportion to 1 / (1 - k mu), and flights
// with a rate in proportion to 1 - k mu. Those two factors cancel, so each density for a whole
// stretch follows from a few sums, and the inner loop needs no weights. Where there is no pull,
// flights are drawn with sigma_s, and absorption is a weight.

namespace pellucid {

/// Red, green, blue and a spare, as the compiler does four at once.
using Channels = std::array<float, 4>;

/// The logarithm of a stretch's density, or of what it carries, is linear in its tally.
struct LogLaw {
    Channels per_collision{};
    Channels per_turn{};
    Channels per_length{};  // 1/mm; this one is subtracted.
};

/// What sampling and weighing need of a medium, worked out once.
struct WalkMedium : Medium {
    Rgb rate{};           // Of flights across the pull, in 1/mm.
    Channels pull{};      // 0 where guiding is of no use.
    Channels lift{};      // The pull times the rate.
    Channels crossing{};  // Roughly, the share of diffuse light that gets across the thickness.
    Rgb log_pull{};       // log((1 - pull) / (1 + pull))
    Rgb brightness{};     // Roughly, the share of light that comes back out.
    LogLaw sampled;
    LogLaw carried;

    WalkMedium() = default;
    /// The pull suits a part of a body that is `thickness` mm across. There is none at 0.
    WalkMedium(const Medium& medium, float thickness);
};

/// A stretch of a walk through one medium, as far as its weight depends on it.
struct Tally {
    float collisions = 0;
    float turns = 0;       // How many directions were drawn.
    float length = 0;      // mm
    Channels log_phase{};  // Sums of log(1 + g^2 - 2 g cos) over the turns.

    /// How it lies to one of the guides.
    struct Course {
        float rise = 0;  // The sum of mu times length, in mm.
        /// The mu of a first flight that collided but was given its direction, else 0.
        float given_cosine = 0;
        /// The mu of a last flight that drew its direction but did not collide, else 0.
        float open_cosine = 0;
    };
    Course back{};
    Course onward{};
};

/// What a walk carries, and how likely it is, after all that it has done, to be of each technique.
struct WalkWeight {
    Rgb throughput{};
    Channels back{};
    Channels onward{};
};

/// The weight after a stretch. It divides by the mixture of all six densities, which is multiple
/// importance sampling over the whole walk, so it never exceeds its start over its least chance.
WalkWeight weigh(const WalkWeight& before, const WalkMedium& medium, const Tally& tally);

/// Whether the channels are better off with a walk each. Over a long walk their densities drift so
/// far apart that one channel takes the whole weight, which is only noise.
bool channels_drift_apart(const Layers& layers);

}  // namespace pellucid
