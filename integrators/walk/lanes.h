#pragma once

#include <array>
#include <cstdint>

#include "core/math/vector.h"

namespace pellucid {

/// What the inner loop of many walks needs, as a structure of arrays. Each lane is one walk, about
/// to make a flight that is known to end in a collision.
struct Lanes {
    static constexpr int capacity = 128;

    /// Vectors and colours take three fields in a row.
    enum Field {
        position,
        direction = position + 3,
        flight = direction + 3,  // mm

        // Drawn from for the next flight.
        mean_free_path,
        g,
        pull,      // 0 unless the walk is guided.
        log_pull,  // log((1 - pull) / (1 + pull))
        outward,   // The normal that guides it.

        // The tally since the walk's weight was last worked out, and when to work it out again.
        collisions = outward + 3,
        length,
        rise,
        length_limit,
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
        // and is handed out when that runs out.
        chance,
        fade,
        spent,
        credit,

        field_count
    };

    /// A row is padded so that one lane's fields do not all share a set of the cache.
    template <class T>
    using Row = std::array<T, capacity + 16>;

    alignas(64) std::array<Row<float>, field_count> fields{};
    alignas(64) std::array<Row<std::uint32_t>, 4> random{};  // The state of xoshiro128+.
    int count = 0;

    float& at(int field, int lane) { return fields[field][lane]; }
    [[nodiscard]] Vec3 vector(Field field, int lane) const {
        return {fields[field][lane], fields[field + 1][lane], fields[field + 2][lane]};
    }
    void set(Field field, int lane, Vec3 value) {
        for (int axis = 0; axis < 3; ++axis) {
            at(field + axis, lane) = value[axis];
        }
    }
    void copy(int from, int to) {
        for (Row<float>& row : fields) {
            row[to] = row[from];
        }
        for (Row<std::uint32_t>& row : random) {
            row[to] = row[from];
        }
    }
};

/// The lanes that need attention, in rising order.
struct Flagged {
    Lanes::Row<int> lanes;
    int count = 0;
};

/// Moves every lane to the end of its flight. Flags those that have passed their length limit or,
/// if `spend`, have run out of credit.
void collide(Lanes& lanes, bool spend, Flagged& flagged);

/// Draws every lane's next direction and flight. Flags those that may not stay in their clearing.
void scatter(Lanes& lanes, Flagged& flagged);

/// The instruction set that those two run on, such as "AVX2".
const char* simd_target();

}  // namespace pellucid
