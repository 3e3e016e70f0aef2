#pragma once

#include "core/parameters/table.h"

namespace pellucid {

/// A scene's "gltf".
struct GltfImport {
    std::filesystem::path file;
    double scale = 1;
    std::optional<std::string> camera;
    double light_scale = 1;

    static Description<GltfImport> describe();
};

/// The scene that a glTF file stands for, yet to be imported.
Node scene_of_gltf(const std::filesystem::path& file);

/// Replaces a scene's "gltf", if it has one, by that file's shapes and materials, and by its camera
/// and lights where the scene has none. What did not carry over goes into the scene's "notes".
void import_gltf(const Node& scene);

}  // namespace pellucid
