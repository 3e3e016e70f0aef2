#pragma once

#include "core/geometry/shape.h"
#include "core/parameters/table.h"
#include "core/texture.h"

namespace pellucid {

/// Textures that tilt the shading normal.
struct SurfaceMaps {
    std::optional<DataTexture> normal_map;
    std::optional<DataTexture> bump;

    static std::vector<Parameter<SurfaceMaps>> shared_parameters();

    /// The point that was hit, with its shading normal tilted.
    [[nodiscard]] SurfacePoint surface(const Shape& shape, const Hit& hit) const;
};

}  // namespace pellucid
