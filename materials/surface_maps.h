#pragma once

#include "core/geometry/shape.h"
#include "core/parameters/table.h"
#include "core/texture.h"

namespace pellucid {

/// Textures that vary the face of a material.
struct SurfaceMaps {
    std::optional<DataTexture> normal_map;
    std::optional<DataTexture> bump;
    // These are read by the materials that have a dielectric face.
    std::optional<ScalarTexture> ior;
    ScalarTexture roughness;

    static std::vector<Parameter<SurfaceMaps>> shared_parameters();

    /// The point that was hit, with its shading normal tilted. Detail narrower than `blur` is left
    /// out.
    [[nodiscard]] SurfacePoint surface(const Shape& shape, const Hit& hit,
                                       const Footprint& blur = {}) const;
};

}  // namespace pellucid
