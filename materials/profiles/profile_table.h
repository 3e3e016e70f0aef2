#pragma once

#include <string_view>

#include "materials/profiles/profile.h"

namespace pellucid {

/// R(r) at some radii. It is linear between them, level inside the first and 0 beyond the last.
struct ProfileTable {
    std::vector<double> radii;  // mm
    std::vector<Rgb> values;    // 1/mm^2

    /// Throws InputError unless the radius is beyond the last, and all is finite and not negative.
    void add(double radius, Rgb value);
    /// From lines of a radius and 1 or 3 values, parted by commas or blanks. The first line may be
    /// a heading, and # starts a comment.
    static ProfileTable parse(std::string_view text);

    /// Throws InputError if there are under two rows, or no light.
    [[nodiscard]] Profile profile() const;
};

}  // namespace pellucid
