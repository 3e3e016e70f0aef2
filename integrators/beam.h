#pragma once

#include "materials/material.h"

namespace pellucid {

/// A flat, wide body, with a thin beam of light coming down its normal.
struct BeamTarget {
    Layers layers;
    Boundary boundary;
    float thickness = infinity;  // mm
};

/// Where one independent batch of walks finds that the beam comes out, per unit of its power.
struct BeamBatch {
    Profile::Rings reflected;    // After scattering.
    Profile::Rings transmitted;  // The same through a slab's far face.
    Rgb unscattered{};           // Straight through a slab.
};

/// Enough walks for a channel's total to about 0.3%, in a fraction of a second.
std::int64_t quick_walk_count(const BeamTarget& target, int channel);

/// Shares each channel's walks among the batches. The result depends on the arguments alone.
std::vector<BeamBatch> trace_beam(const BeamTarget& target, std::array<std::int64_t, 3> walks,
                                  int batches, std::uint64_t seed = 0);

Profile mean_profile(std::span<const BeamBatch> batches, Profile::Rings BeamBatch::*side);

/// The profile of a half-space, per unit of power that has entered, from a quick count of walks.
Profile measure_half_space(const Layers& layers, const Boundary& boundary);

}  // namespace pellucid
