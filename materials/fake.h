#pragma once

#include "core/lights/light.h"
#include "materials/subsurface.h"

// A fake is one file in fakes/: a struct derived from `Fake` with
//   `describe()`, its table;
//   `shade(point, context)`, the radiance that it sends up through the coat;
//   optionally `prepare(reference)`, to work out what the scene left unsaid;
// and a `FakeRegistration`. The renderer adds the coat, and light bounced from other surfaces.

namespace pellucid {

struct ShadingPoint {
    Vec3 position;  // mm
    Vec3 normal;    // For shading, on the viewer's side.
    Vec3 to_viewer;
    Site site;
    Rgb albedo;
};

/// What a fake may ask of the scene at the point that it is shading.
class ShadingContext {
public:
    virtual ~ShadingContext() = default;

    /// A fresh sample of each light, without cosine or shadow, that lasts until the next call.
    virtual std::span<const LightSample> lights(Vec3 position) = 0;
    /// 1 if the light reaches the point, 0 if not. As with a shadow map's bias, the body does not
    /// shadow itself from a light just below the horizon; all other shadows are real.
    virtual float shadow(const LightSample& light) = 0;
};

class FakeShader {
public:
    virtual ~FakeShader() = default;
    [[nodiscard]] virtual Rgb shade(const ShadingPoint& point, ShadingContext& context) const = 0;
};

/// The truth that a fake takes its defaults from.
struct Reference {
    std::optional<Profile> profile;  // With a total of 1. There is none without a medium.
    float radius_of_curvature = 0;   // mm
};

struct Fake : Subsurface {
    std::optional<Texture> albedo;
    std::optional<float> shadow_bias;

    static std::vector<Parameter<Fake>> shared_parameters();

    /// Measures the medium, and takes its albedo if none was given.
    Reference consult(const Node& node, const Workshop& workshop);
};

template <class Settings>
class FakeRegistration {
public:
    FakeRegistration() {
        TypeInfo info = info_of<Settings>();
        info.kind = "fake";
        material_catalog().add<Settings>(info, build);
    }

private:
    class Shader final : public FakeShader {
    public:
        explicit Shader(Settings settings) : settings_(std::move(settings)) {}
        [[nodiscard]] Rgb shade(const ShadingPoint& point, ShadingContext& context) const override {
            return settings_.shade(point, context);
        }

    private:
        Settings settings_;
    };

    static Material build(Settings settings, const Node& node, const Workshop& workshop) {
        const Reference reference = settings.consult(node, workshop);
        if constexpr (requires { settings.prepare(reference); }) {
            settings.prepare(reference);
        }
        return {settings.boundary(), settings, *settings.albedo,
                Faked{std::make_shared<Shader>(settings), settings.shadow_bias.value_or(0)}};
    }
};

}  // namespace pellucid
