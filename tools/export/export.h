#pragma once

#include "tools/render.h"

namespace pellucid {

struct ExportRequest {
    SceneRequest source;  // A file that holds one material, or a scene.
    std::string target{};
    std::filesystem::path folder{};
    std::string material{};  // In the source or in `bake`, where those are scenes.
    std::string units = "m";
    std::string bake{};  // A scene or a mesh, if there are maps to bake.
    int map_side = 512;
};

/// Writes TARGET.json, which states the fields, their units and where the target's model differs,
/// and any shaders, tables and maps.
Report export_material(const ExportRequest& request, const Audience& audience);

}  // namespace pellucid
