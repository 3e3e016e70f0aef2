#pragma once

#include <array>
#include <cstdint>

#include "core/math/vector.h"

namespace pellucid {

/// A bit for each lane.
using LaneSet = std::uint64_t;

/// What the inner loop of many walks needs, as a structure of arrays. Each lane is one walk, about
/// to make a flight that is known to end in a collision.
struct Lanes {
    static constexpr int capacity = 64;
    static constexpr int beam_count = 2;

    /// Vectors and colours take three fields in a row.
    enum Field {
        position,
        direction = position + 3,
        flight = direction + 3,  // mm
        climbs,                  // The cosines that it was drawn with, to each of the two guides.

        // Drawn from for the next flight.
        mean_free_path = climbs + 2,
        g,
        pull,         // 0 unless the walk is guided.
        log_pull,     // log((1 - pull) / (1 + pull))
        goes_onward,  // 1 if it follows the second guide, else 0.
        guides,       // The way to the nearest surface, and the way on through the body.

        // Stratified numbers for the next turn and flight, or 0 once they have been used.
        given_numbers = guides + 6,

        // The tally since the walk's weight was last worked out, and when to work it out again.
        collisions = given_numbers + 2,
        length,
        rises,
        length_limit = rises + 2,
        channel_g,
        log_phase = channel_g + 3,  // Sums of log(1 + g^2 - 2 g cos), when g differs by channel.

        // The walk's Clearing.
        centre = log_phase + 3,
        squared_radius = centre + 3,
        up,
        ceiling = up + 3,
        floor,
        dive,

        // A collision spends `chance` * exp(-`fade` * its depth in the clearing) of the credit,
        // and is handed out when that runs out. It spends none, and is left for its next flight
        // to pick, if the ceiling is less than `exit_slack` mm further off than the rim.
        chance,
        fade,
        exit_slack,
        spent,
        credit,

        // Where g is not 0, it spends `favour` times as much, by how nearly it heads for a light.
        beams,
        beam_shares = beams + 3 * beam_count,
        favour = beam_shares + beam_count,

        field_count
    };

    /// A row is padded so that one lane's fields do not all share a set of the cache.
    template <class T>
    using Row = std::array<T, capacity + 16>;

    alignas(64) std::array<Row<float>, field_count> fields{};
    alignas(64) std::array<Row<std::uint32_t>, 4> random{};  // The state of xoshiro128+.
    LaneSet live = 0;                                        // The others hold leftovers.

    float& at(int field, int lane) { return fields[field][lane]; }
    [[nodiscard]] Vec3 vector(int field, int lane) const {
        return {fields[field][lane], fields[field + 1][lane], fields[field + 2][lane]};
    }
    void set(int field, int lane, Vec3 value) {
        for (int axis = 0; axis < 3; ++axis) {
            at(field + axis, lane) = value[axis];
        }
    }
};

/// Moves every lane to the end of its flight. Returns those that have passed their length limit or,
/// if `spend`, have run out of credit.
LaneSet collide(Lanes& lanes, bool spend);

/// Draws every lane's next direction and flight. Returns those that may not stay in their clearing.
LaneSet scatter(Lanes& lanes);

}  // namespace pellucid
