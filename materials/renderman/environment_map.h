#pragma once

#include "core/image/image.h"
#include "materials/material.h"
#include "materials/renderman/shading_language.h"

namespace pellucid {

/// A latitude-longitude picture of the surroundings.
struct EnvironmentPicture {
    std::shared_ptr<const Image> image;  // Null stands for the scene's own lights.
};

/// Takes a direction from the world's axes to a coordinate system's.
struct CoordinateSystem {
    Transform from_world;
};

PELLUCID_DECLARE_FORMAT(EnvironmentPicture, "file or `scene`");
PELLUCID_DECLARE_FORMAT(CoordinateSystem, "list of steps");

/// A reflection that is looked up by direction alone, so it has no parallax and no shadows.
struct EnvironmentMap {
    ScalarTexture kenv;
    std::optional<EnvironmentPicture> env_map;
    CoordinateSystem env_transform;

    static std::vector<Parameter<EnvironmentMap>> shared_parameters();

    /// Warns if it has a map or a strength, but not both.
    void check(const Workshop& workshop) const;
    /// Times `kenv`. It is black without a map.
    [[nodiscard]] Rgb reflection(const Globals& at, const Surroundings& scene) const;
};

}  // namespace pellucid
