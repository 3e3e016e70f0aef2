#include "materials/scripted_fake.h"

#include <fmt/format.h>

#include <map>
#include <mutex>

#include "materials/extensions.h"
#include "materials/fake.h"
#include "materials/shading/batch_shader.h"
#include "materials/shading/curvature.h"
#include "materials/shading/sample_inputs.h"

namespace pellucid {
namespace {

struct Scripted : Fake {
    std::vector<Texture> values;  // Of the script's keys.
};

/// A fit builds its material many times on the same shapes, which need only one bake.
std::shared_ptr<const ThicknessBake> thickness_of(const Workshop& workshop) {
    // While a bake is in use its geometry is too, so no other can be at that address.
    static std::map<std::pair<const Geometry*, std::vector<std::uint32_t>>,
                    std::weak_ptr<const ThicknessBake>>
        in_use;
    static std::mutex mutex;
    const std::pair key(&workshop.geometry(), workshop.shapes());
    {
        const std::scoped_lock lock(mutex);
        std::erase_if(in_use, [](const auto& entry) { return entry.second.expired(); });
        if (auto bake = in_use[key].lock()) {
            return bake;
        }
    }
    float reach = 0;
    for (const std::uint32_t shape : key.second) {
        reach = std::max(reach, length(workshop.geometry().shape(shape).bounds().size()));
    }
    auto bake = std::make_shared<const ThicknessBake>(
        workshop, reach, [reach](auto chords) { return median_depth(chords, reach); });
    const std::scoped_lock lock(mutex);
    in_use[key] = bake;
    return bake;
}

class ScriptedShader final : public BatchShader {
public:
    ScriptedShader(const FakeScript& script, const Scripted& settings, const Workshop& workshop)
        : shade_(script.shade) {
        for (const std::string& name : script.inputs) {
            inputs_.push_back(sample_input(name));
            columns_.push_back({name, inputs_.back().width});
            if (name == "curvature") {
                curvature_ = mesh_curvature(workshop.geometry(), workshop.shapes());
            } else if (name == "thickness") {
                thickness_ = thickness_of(workshop);
            }
        }
        for (std::size_t i = 0; i < script.keys.size(); ++i) {
            const auto width = static_cast<int>(script.keys[i].value.size());
            if (const Texture& value = settings.values[i]; value.varies()) {
                textures_.emplace_back(value, width);
                columns_.push_back({script.keys[i].name, width});
            } else {
                constants_.push_back({script.keys[i].name, width, value.at({})});
            }
        }
        for (const SampleRows::Column& column : columns_) {
            row_width_ += column.width;
        }
    }

    std::size_t gather(const ShadingPoint& point, ShadingContext& context,
                       std::vector<float>& rows) const override {
        const auto append = [&](const std::array<float, 3>& numbers, int width) {
            rows.insert(rows.end(), numbers.begin(), numbers.begin() + width);
        };
        const std::span<const LightSample> lights = context.lights(point.position);
        for (const LightSample& light : lights) {
            const LitPoint sample{point, light, context, &curvature_, thickness_.get()};
            for (const SampleInput& input : inputs_) {
                append(input.value(sample), input.width);
            }
            for (const auto& [texture, width] : textures_) {
                const Site& site = point.site;
                append((width == 1 ? Rgb{texture.scalar_at(site)} : texture.at(site)).channels,
                       width);
            }
        }
        return lights.size();
    }

    [[nodiscard]] std::vector<Rgb> shade_rows(std::span<const float> rows) const override {
        return shade_({columns_, constants_, rows, rows.size() / row_width_});
    }

private:
    std::function<std::vector<Rgb>(const SampleRows&)> shade_;
    std::vector<SampleInput> inputs_;
    std::vector<std::pair<Texture, int>> textures_;  // With their widths.
    std::vector<SampleRows::Column> columns_;
    std::vector<SampleRows::Constant> constants_;
    std::size_t row_width_ = 0;
    VertexValues curvature_;
    std::shared_ptr<const ThicknessBake> thickness_;
};

template <class Value>
Parameter<Scripted> parameter_for(const FakeScript::Key& key, std::size_t index) {
    const std::string list = fmt::format("{}", fmt::join(key.value, ", "));
    return {{.name = key.name,
             .text = key.text,
             .form = std::string(Format<Value>::form),
             .range = key.range,
             .fitted = key.fitted},
            [index](Scripted& fake, const Node& node, const Range& range) {
                fake.values[index] = Format<Value>::read(node, range);
            },
            [json = key.value.size() == 1 ? list : "[" + list + "]"](const Scripted& /*fake*/) {
                return json;
            }};
}

void check_key(const FakeScript::Key& key, const std::vector<Parameter<Scripted>>& others) {
    if (key.name == "type" || std::ranges::any_of(others, [&](const Parameter<Scripted>& other) {
            return other.info.name == key.name;
        })) {
        throw InputError(fmt::format("every fake has the key {}; give the parameter another name",
                                     in_quotes(key.name)));
    }
    const auto is_in_range = [&](double x) { return x >= key.range.low && x <= key.range.high; };
    if ((key.value.size() != 1 && key.value.size() != 3) || !(key.range.low < key.range.high) ||
        !std::ranges::all_of(key.value, is_in_range)) {
        throw InputError(fmt::format(
            "{}: expected a default of 1 or 3 numbers between a low and a higher bound, but found "
            "[{}] between {:g} and {:g}",
            in_quotes(key.name), fmt::join(key.value, ", "), key.range.low, key.range.high));
    }
}

struct ScriptedType {
    FakeScript script;
    Description<Scripted> description{};
    Scripted defaults{};
    TypeInfo info{};

    explicit ScriptedType(FakeScript given) : script(std::move(given)) {
        description = {.name = script.name,
                       .summary = script.summary,
                       .kind = "fake",
                       .parameters = extending<Scripted, Fake>({})};
        std::ranges::for_each(script.inputs, sample_input);
        if (std::ranges::find(script.inputs, "irradiance") == script.inputs.end()) {
            throw InputError(R"(a fake must take "irradiance", and scale its result by that)");
        }
        for (const FakeScript::Key& key : script.keys) {
            check_key(key, description.parameters);
            const std::size_t index = defaults.values.size();
            const auto number = [&](int i) {
                return static_cast<float>(key.value[i % key.value.size()]);
            };
            defaults.values.emplace_back(Rgb{number(0), number(1), number(2)});
            description.parameters.push_back(key.value.size() == 1
                                                 ? parameter_for<ScalarTexture>(key, index)
                                                 : parameter_for<Texture>(key, index));
        }
        info = info_from(description, defaults);
    }

    [[nodiscard]] Material build(Scripted settings, const Node& node,
                                 const Workshop& workshop) const {
        settings.consult(node, workshop);
        // The script alone decides how far light gets past the terminator.
        settings.shadow_bias = settings.shadow_bias.value_or(infinity);
        return settings.material(std::make_shared<ScriptedShader>(script, settings, workshop));
    }
};

}  // namespace

void add_scripted_fake(FakeScript script) {
    const auto type = std::make_shared<const ScriptedType>(std::move(script));
    add_extension(
        type->info, type->script.revision, [type](const Node& node) -> MaterialCatalog::Recipe {
            check_keys(node, type->info, true);
            Scripted settings = type->defaults;
            read_keys(node, type->description, type->info, settings);
            return [=](const Workshop& workshop) { return type->build(settings, node, workshop); };
        });
}

}  // namespace pellucid
