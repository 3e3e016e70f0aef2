#pragma once

#include <array>
#include <cstdint>

#include "core/math/vector.h"

namespace pellucid {

/// A point as the cell of the integer lattice that holds it, and its place in that cell.
struct LatticePoint {
    std::array<std::uint32_t, 3> cell{};  // Modulo 2^32.
    Vec3 within;                          // From 0 to 1.

    explicit LatticePoint(Vec3d point) {
        const auto split = [&](int axis) {
            const double held = std::clamp(point[axis], -1e18, 1e18);
            auto whole = static_cast<std::int64_t>(held);
            whole -= held < static_cast<double>(whole) ? 1 : 0;
            cell[axis] = static_cast<std::uint32_t>(whole);
            return static_cast<float>(held - static_cast<double>(whole));
        };
        within = {split(0), split(1), split(2)};
    }

    /// Random bits that belong to the lattice point at an offset from the cell's lowest corner.
    [[nodiscard]] std::uint32_t hash(int x, int y, int z, std::uint32_t seed) const {
        std::uint32_t bits = (cell[0] + x) * 0x8da6b343U + (cell[1] + y) * 0xd8163841U +
                             (cell[2] + z) * 0xcb1ab31fU + (seed + 1) * 0x9e3779b9U;
        bits = (bits ^ (bits >> 16U)) * 0x7feb352dU;  // Wellons's lowbias32.
        bits = (bits ^ (bits >> 15U)) * 0x846ca68bU;
        return bits ^ (bits >> 16U);
    }
};

}  // namespace pellucid
