#pragma once

#include "materials/material.h"
#include "materials/renderman/shading_language.h"

// A RenderMan fake is one file in fakes/: a struct derived from `ShaderSettings` with
//   `describe()`, its table;
//   `shade(at, scene)`, which gives Ci;
//   optionally `prepare(node, workshop)`, and a static `displacement(node)` that moves its shapes;
// and a `ShaderRegistration`. The renderer applies the opacity, and adds no coat and no bounce.

namespace pellucid {

/// What every surface shader has: Cs, Os, and the controls of the classic plastic.
struct ShaderSettings : SurfaceMaps {
    Texture color{1.0F};
    DataTexture opacity{1.0F};
    ScalarTexture ka{1.0F};
    ScalarTexture kd{0.5F};
    ScalarTexture ks{0.7F};
    ScalarTexture hilite_roughness{0.1F};
    Texture hilite_color{1.0F};

    static std::vector<Parameter<ShaderSettings>> shared_parameters();
    /// Fails on the keys of a subsurface model, which a change of "type" leaves behind.
    static void screen(const Node& node);

    [[nodiscard]] Lighting lighting(const Globals& at, Surroundings& scene) const {
        return light(at, hilite_roughness.scalar_at(at.site), scene);
    }
    /// ka ambient() + kd diffuse() + ks specular() hilite_color
    [[nodiscard]] Rgb plastic(const Globals& at, Surroundings& scene) const;
    [[nodiscard]] Material material(std::shared_ptr<const SurfaceShader> shader) const;
};

/// Reads a default that is a texture, and writes it into the scene as the plain defaults are.
ScalarTexture default_texture(const Node& node, const std::string& key, const std::string& json);

template <class Settings>
class ShaderRegistration {
public:
    ShaderRegistration() {
        TypeInfo info = info_of<Settings>();
        info.kind = "fake";
        if constexpr (requires { Settings::displacement; }) {
            info.displacement = Settings::displacement;
        }
        material_catalog().add<Settings>(info, build);
    }

private:
    class Shader final : public SurfaceShader {
    public:
        explicit Shader(Settings settings) : settings_(std::move(settings)) {}
        [[nodiscard]] ShaderOutput shade(const Globals& at, Surroundings& scene) const override {
            return {settings_.shade(at, scene)};
        }

    private:
        Settings settings_;
    };

    static Material build(Settings settings, [[maybe_unused]] const Node& node,
                          [[maybe_unused]] const Workshop& workshop) {
        if constexpr (requires { settings.prepare(node, workshop); }) {
            settings.prepare(node, workshop);
        }
        return settings.material(std::make_shared<Shader>(settings));
    }
};

}  // namespace pellucid
