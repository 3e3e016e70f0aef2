#pragma once

#include "materials/shading/shader.h"
#include "materials/subsurface.h"

// A fake is one file in fakes/: a struct derived from `Fake`, or from one of its heirs in shading/,
// and a `FakeRegistration`. The renderer adds the coat, and light bounced from other surfaces.
//
// The struct has `describe()`, its table, and `shade(point, context)`, the radiance that it sends
// up through the coat. It may also have these, which are called in this order around `shade`:
//   `prepare(node, workshop)`, to work out what the scene left unsaid, and to build tables;
//   `bake(bakery)`, for what depends on a picture's lights or camera;
//   `resolve(screen, light, frame)` with `screen_pass()`, to filter its light on the screen.
// With `hand_out(parts)` it gives its tables and constants to `pellucid export`.

namespace pellucid {

struct Fake : Subsurface {
    enum class Coat { reference, kelemen };

    std::optional<Texture> albedo;
    Rgb albedo_scale{1.0F};
    std::optional<float> shadow_bias;
    float shadow_width = 0;
    Coat coat = Coat::reference;
    std::optional<ScalarTexture> coat_strength;
    std::optional<ScalarTexture> coat_slope;

    static std::vector<Parameter<Fake>> shared_parameters();

    /// Takes the medium's albedo if none was given.
    void consult(const Node& node, const Workshop& workshop);
    [[nodiscard]] Material material(std::shared_ptr<const FakeShader> shader) const;
};

/// A base's shared parameters, and then an heir's own.
template <class Heir, class Base>
std::vector<Parameter<Heir>> extending(std::initializer_list<Parameter<Heir>> own) {
    const std::vector<Parameter<Base>> inherited = Base::shared_parameters();
    std::vector<Parameter<Heir>> parameters(inherited.begin(), inherited.end());
    parameters.insert(parameters.end(), own);
    return parameters;
}

/// Fails if the material has any of the keys, which `because` gives no meaning.
void refuse_unused(const Node& node, std::initializer_list<const char*> keys,
                   std::string_view because);

template <class Settings>
class FakeRegistration {
public:
    FakeRegistration() {
        TypeInfo info = info_of<Settings>();
        info.kind = "fake";
        material_catalog().add<Settings>(info, build);
    }

private:
    static constexpr bool is_screen_space = requires(Settings fake) { fake.screen_pass(); };

    class Shader final : public FakeShader {
    public:
        explicit Shader(Settings settings) : settings_(std::move(settings)) {}

        [[nodiscard]] Rgb shade(const ShadingPoint& point, ShadingContext& context) const override {
            return settings_.shade(point, context);
        }
        [[nodiscard]] std::string value_of(const std::string& name) const override {
            for (const Parameter<Settings>& entry : description_of<Settings>().parameters) {
                if (entry.info.name == name) {
                    return entry.show(settings_);
                }
            }
            return {};
        }
        [[nodiscard]] std::shared_ptr<const FakeShader> baked(const Bakery& bakery) const override {
            if constexpr (requires(Settings fake) { fake.bake(bakery); }) {
                const auto copy = std::make_shared<Shader>(settings_);
                copy->settings_.bake(bakery);
                return copy;
            } else {
                return nullptr;
            }
        }
        [[nodiscard]] Image resolve(const Screen& screen, const Image& light,
                                    int frame) const override {
            if constexpr (is_screen_space) {
                return settings_.resolve(screen, light, frame);
            } else {
                return light;
            }
        }
        void hand_out(ShaderParts& parts) const override {
            if constexpr (requires { settings_.hand_out(parts); }) {
                settings_.hand_out(parts);
            }
        }

    private:
        Settings settings_;
    };

    static Material build(Settings settings, const Node& node, const Workshop& workshop) {
        settings.consult(node, workshop);
        if constexpr (requires { settings.prepare(node, workshop); }) {
            settings.prepare(node, workshop);
        }
        Material material = settings.material(std::make_shared<Shader>(settings));
        if constexpr (is_screen_space) {
            std::get<Faked>(material.interior).screen_pass = settings.screen_pass();
        }
        return material;
    }
};

}  // namespace pellucid
