#pragma once

#include "materials/shading/shader_parts.h"
#include "tools/export/export.h"

namespace pellucid {

/// The material that is being exported, built in its own scene or in an empty one.
struct Original {
    Scene scene;
    std::string name;

    /// Fails unless it is a subsurface material.
    static Original load(const ExportRequest& request, const Audience& audience);

    [[nodiscard]] Node node() const { return scene.source["materials"][name]; }
    [[nodiscard]] const std::string& type() const {
        return material_catalog().type_of(node()).name;
    }
    [[nodiscard]] const Material& material() const;
    /// Null unless it is one.
    [[nodiscard]] const Faked* fake() const { return std::get_if<Faked>(&material().interior); }
    /// Empty unless it is a fake.
    [[nodiscard]] ShaderParts parts() const;

    /// The fake of a type with the same face, colour and profile, and otherwise its defaults.
    [[nodiscard]] Original as_fake(const std::string& fake_type) const;
};

/// A scene with nothing to see, whose files are named as from `file`.
Node empty_scene(const std::filesystem::path& file);

/// Fails unless the scene has the material. An empty name stands for the one that the scene
/// compares, or its only one.
std::string chosen_material(const Node& scene, const std::string& name);

}  // namespace pellucid
