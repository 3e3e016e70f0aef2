#pragma once

#include "scenes/scene.h"
#include "tools/score.h"

namespace pellucid {

/// The scored pixels, by what makes each of them hard to fake. This depends on no seed.
struct Regions {
    /// A pixel is of one kind by its lighting, and may be `high_curvature` as well.
    enum Kind { lit, terminator, cast_shadow, back_lit, unlit, high_curvature };
    static constexpr std::array names{"lit",      "terminator", "cast_shadow",
                                      "back_lit", "unlit",      "high_curvature"};

    std::array<Region, names.size()> pixels{};
    /// How far light gets through the material, in mm. A part is thin if light has less than this
    /// to cross, and highly curved if its radius is less than half of it.
    float reach = 0;
};

/// `scored` is what `pixels_filled` gives for the materials, of which the first is the compared
/// one.
Regions find_regions(const Scene& scene, std::span<const std::string> materials,
                     const Region& scored);

}  // namespace pellucid
