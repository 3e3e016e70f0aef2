#pragma once

#include "core/parameters/table.h"
#include "materials/media/medium.h"
#include "materials/optics/boundary.h"

namespace pellucid {

/// The keys that the `skin` material shares with the `skin` form of a medium.
struct SkinSettings {
    enum class Preset { pale, fair, olive, tan, brown, dark };
    Preset preset = Preset::fair;
    std::optional<DataTexture> melanin;
    std::optional<DataTexture> blend;
    std::optional<DataTexture> blood;
    std::optional<DataTexture> oxygenation;
    std::optional<Texture> color;

    static std::vector<Parameter<SkinSettings>> shared_parameters();

    /// Fails on keys that contradict each other.
    void check(const Node& node) const;
    [[nodiscard]] std::shared_ptr<const Filling> fill(const Boundary& boundary) const;
    /// All that were given.
    [[nodiscard]] std::vector<Texture> textures() const;
};

}  // namespace pellucid
