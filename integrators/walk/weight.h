#pragma once

#include "materials/media/medium.h"

// A walk is sampled by one of six techniques: for one of three channels, plain or guided.
//
// Plain flights are drawn with sigma_s, and absorption is a weight. Guided ones follow the
// exponential mode in which light leaves a half-space (Dwivedi sampling; Krivanek and d'Eon 2014):
// with mu the cosine to the outward normal and k the "pull", directions are drawn in proportion to
// 1 / (1 - k mu), and flights with sigma_t (1 - k mu). Those two factors cancel, so either density
// for a whole stretch follows from a few sums, and the inner loop needs no weights.

namespace pellucid {

/// What sampling and weighing need of a medium, worked out once.
struct WalkMedium : Medium {
    Rgb pull{};         // 0 where guiding is of no use.
    Rgb guided_rate{};  // 1/mm
    Rgb log_sigma_s{};
    Rgb log_guided_rate{};
    Rgb log_guided_turn{};  // Of the guided density of a direction with mu = 0, over the plain one.
    Rgb log_phase_scale{};

    WalkMedium() = default;
    explicit WalkMedium(const Medium& medium);
};

/// A stretch of a walk through one medium, as far as its weight depends on it.
struct Tally {
    float collisions = 0;
    float turns = 0;   // How many directions were drawn.
    float length = 0;  // mm
    float rise = 0;    // mm along the normal that guides it.
    Rgb log_phase{};   // Sums of log(1 + g^2 - 2 g cos) over the turns.
    /// The mu of a first flight that collided but was given its direction, else 0.
    float given_cosine = 0;
    /// The mu of a last flight that drew its direction but did not collide, else 0.
    float open_cosine = 0;
};

/// What a walk carries, and the chances with which it picks a technique: a channel in proportion to
/// `throughput`, and guiding with probability `guided_share`.
struct WalkWeight {
    Rgb throughput{};
    float guided_share = 0;
};

/// The weight after a stretch. It divides by the mixture of all six densities, and then favours
/// the techniques that explain the stretch best. That is multiple importance sampling over the
/// whole walk, so the throughput's sum never exceeds its start over the share that was plain.
WalkWeight weigh(const WalkWeight& before, const WalkMedium& medium, const Tally& tally);

/// Whether the channels are better off with a walk each. Over a long walk their densities drift so
/// far apart that one channel takes the whole weight, which is only noise.
bool channels_drift_apart(const Layers& layers);

}  // namespace pellucid
