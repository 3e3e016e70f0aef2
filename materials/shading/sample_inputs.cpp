#include "materials/shading/sample_inputs.h"

#include <fmt/core.h>

#include "core/parameters/spelling.h"

namespace pellucid {
namespace {

using Numbers = std::array<float, 3>;
using At = const LitPoint&;

Numbers numbers(Vec3 v) { return {v.x, v.y, v.z}; }

Numbers light_depth(At at) {
    const std::optional<Hit> lit = at.context.first_lit(at.point.position, at.light);
    return {lit ? lit->distance : 0};
}

constexpr std::array<SampleInput, 13> inputs{{
    {"position", 3, [](At at) { return numbers(to_float(at.point.site.world)); }},
    {"normal", 3, [](At at) { return numbers(at.point.normal); }},
    {"smooth_normal", 3, [](At at) { return numbers(at.point.smooth_normal); }},
    {"uv", 2,
     [](At at) {
         return Numbers{at.point.site.uv.x, at.point.site.uv.y};
     }},
    {"curvature", 1, [](At at) { return Numbers{at.curvature->at(at.point)}; }},
    {"thickness", 1, [](At at) { return Numbers{at.thickness->at(at.point)}; }},
    {"albedo", 3, [](At at) { return at.point.albedo.channels; }},
    {"to_viewer", 3, [](At at) { return numbers(at.point.to_viewer); }},
    {"to_light", 3, [](At at) { return numbers(at.light.to_light); }},
    {"cosine", 1, [](At at) { return Numbers{dot(at.point.normal, at.light.to_light)}; }},
    {"irradiance", 3, [](At at) { return at.light.irradiance.channels; }},
    {"shadow", 1, [](At at) { return Numbers{at.context.shadow(at.light)}; }},
    {"light_depth", 1, light_depth},
}};

}  // namespace

const SampleInput& sample_input(const std::string& name) {
    std::vector<std::string> names;
    for (const SampleInput& input : inputs) {
        if (name == input.name) {
            return input;
        }
        names.emplace_back(input.name);
    }
    throw InputError(fmt::format("a sample has no {}, and a parameter needs a default; {}",
                                 in_quotes(name), suggest(name, names)));
}

}  // namespace pellucid
