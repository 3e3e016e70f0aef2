#pragma once

#include "tools/export/export.h"

namespace pellucid {

/// Over the unit square of UV, with v = 1 in the top row. Texels off the mesh copy the nearest on
/// it.
struct BakedMaps {
    Scene scene;
    Grid<float> thickness{};  // mm
    Grid<float> curvature{};  // 1/mm
    std::vector<std::string> notes{};
};

/// For the shapes that wear the material in the scene that the request names, or for its mesh.
BakedMaps bake_maps(const ExportRequest& request, const Audience& audience);

}  // namespace pellucid
