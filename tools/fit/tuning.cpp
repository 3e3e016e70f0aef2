#include "tools/fit/tuning.h"

#include <fmt/format.h>

#include "core/parameters/spelling.h"
#include "materials/profiles/burley.h"
#include "materials/shading/shader.h"

namespace pellucid {
namespace {

bool contains(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

/// What a parameter was given as or has been worked out to be, unless it varies or has no value.
std::optional<Rgb> value_of(const std::string& name, const Node& node, const Material& material) {
    if (node.has(name)) {
        return node[name].is_object() ? std::nullopt
                                      : std::optional(Format<Rgb>::read(node[name], {}));
    }
    if (name == "albedo") {
        return material.albedo.varies() ? std::nullopt : std::optional(material.albedo.average());
    }
    if (const auto* diffusion = std::get_if<Diffusion>(&material.interior)) {
        return name == "d" ? std::optional(fit_burley(diffusion->profile)) : std::nullopt;
    }
    const auto* fake = std::get_if<Faked>(&material.interior);
    const std::string json = fake != nullptr ? fake->shader->value_of(name) : "";
    return json.empty() ? std::nullopt
                        : std::optional(Format<Rgb>::read(Node::parse(json, name), {}));
}

}  // namespace

Tuning::Tuning(const Scene& scene, const std::string& material,
               const std::vector<std::string>& only) {
    const Node node = scene.source["materials"][material];
    const std::vector<std::string> names = scene.source["materials"].keys();
    const Material& built =
        scene.world.materials[std::ranges::find(names, material) - names.begin()];
    const TypeInfo& type = material_catalog().type_of(node);

    std::vector<std::string> tunable;
    for (const ParameterInfo& info : type.parameters) {
        if (info.fitted && value_of(info.name, node, built)) {
            tunable.push_back(info.name);
        }
    }
    for (const std::string& name : only) {
        if (!contains(tunable, name)) {
            throw InputError(fmt::format("--only: {} has no parameter {} to fit here; {}",
                                         in_quotes(type.name), in_quotes(name),
                                         suggest(name, tunable)));
        }
    }
    std::vector<std::string> chosen = only.empty() ? tunable : only;
    // A scale is for when the value itself is a texture, or is not a parameter.
    for (const auto& [value, scale] :
         {std::pair{"albedo", "albedo_scale"}, {"d", "profile_scale"}}) {
        if (contains(chosen, value)) {
            std::erase(chosen, scale);
        }
    }
    for (const ParameterInfo& info : type.parameters) {
        if (contains(chosen, info.name)) {
            add(info, *value_of(info.name, node, built));
        }
    }
    if (dials_.empty()) {
        node.fail(fmt::format("{} has no parameter to fit", in_quotes(type.name)));
    }
}

void Tuning::add(const ParameterInfo& info, Rgb value) {
    const Range& range = info.range;
    // Widths and powers, whose ranges are vast, are tuned by ratio.
    const bool is_logarithmic = range.high > 50 && range.low >= 0 && min_channel(value) > 0;
    const double least =
        range.excludes_low || is_logarithmic ? std::max(range.low, 1e-6) : range.low;
    const auto to_knob = [&](double number) {
        const double inside = std::clamp(number, least, range.high);
        return is_logarithmic ? std::log(inside) : inside;
    };
    const bool is_one_number =
        info.form == Format<float>::form || info.form == Format<ScalarTexture>::form;
    Knob knob{{}, to_knob(least), to_knob(range.high), is_logarithmic ? 0.06 : 0.01};
    for (int channel = 0; channel < (is_one_number ? 1 : 3); ++channel) {
        knob.values.push_back(to_knob(value[channel]));
    }
    dials_.push_back({info.name, {least, range.high}, is_logarithmic});
    start_.push_back(knob);
}

std::vector<std::string> Tuning::names() const {
    std::vector<std::string> all;
    std::ranges::transform(dials_, std::back_inserter(all), &Dial::name);
    return all;
}

void Tuning::write(const std::vector<Knob>& knobs, const Node& material,
                   const std::vector<std::string>& which) const {
    for (std::size_t i = 0; i < dials_.size(); ++i) {
        const auto& [name, range, is_logarithmic] = dials_[i];
        if (!contains(which, name)) {
            continue;
        }
        std::vector<double> values;
        for (const double value : knobs[i].values) {
            values.push_back(
                std::clamp(is_logarithmic ? std::exp(value) : value, range.low, range.high));
        }
        std::ranges::replace_if(
            values, [](double value) { return std::abs(value) < 1e-9; }, 0);
        const std::string list = fmt::format("{:.5g}", fmt::join(values, ", "));
        material.set("/" + name, values.size() == 1 ? list : "[" + list + "]");
    }
}

std::vector<std::string> Tuning::moved(const std::vector<Knob>& knobs) const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < dials_.size(); ++i) {
        if (knobs[i].values != start_[i].values) {
            names.push_back(dials_[i].name);
        }
    }
    return names;
}

}  // namespace pellucid
