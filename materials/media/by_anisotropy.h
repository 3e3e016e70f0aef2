#pragma once

#include <functional>
#include <mutex>
#include <optional>

#include "materials/slab/bracket.h"

namespace pellucid {

constexpr float most_anisotropy = 0.999F;

/// Tables for a medium whose g varies: one for each of a ladder of values, built when first used.
template <class Table>
class ByAnisotropy {
public:
    explicit ByAnisotropy(std::function<Table(float)> build) : build_(std::move(build)) {}

    /// The two rungs about a value.
    static Bracket cell(float g) { return {(1 + g / most_anisotropy) / 2, rungs}; }
    static float g_of(int rung) { return (2 * node_position(rung, rungs) - 1) * most_anisotropy; }

    [[nodiscard]] const Table& operator[](int rung) const {
        std::call_once(is_built_[rung], [&] { tables_[rung].emplace(build_(g_of(rung))); });
        return *tables_[rung];
    }

private:
    static constexpr int rungs = 21;
    std::function<Table(float)> build_;
    mutable std::array<std::once_flag, rungs> is_built_;
    mutable std::array<std::optional<Table>, rungs> tables_;
};

}  // namespace pellucid
