#include "tools/fit/subject.h"

#include <fmt/core.h>

#include "core/io/file.h"
#include "tools/candidates.h"
#include "tools/truth.h"

namespace pellucid {
namespace {

/// A score's picture has this many times the paths of the search's.
constexpr double scoring_factor = 6;

/// Where the reference is that very model, a fit keeps its options and forgets what it is to find.
Node without_fitted_keys(const Node& material, const std::vector<std::string>& only) {
    Node copy = material.clone();
    for (const ParameterInfo& info : material_catalog().type_of(material).parameters) {
        const bool is_tuned = only.empty() || std::ranges::find(only, info.name) != only.end();
        if (info.fitted && is_tuned && copy.has(info.name) && !copy[info.name].is_object()) {
            copy.erase(info.name);
        }
    }
    return copy;
}

Node starting_model(const Node& source, const std::string& material, const FitRequest& fitting) {
    const Node materials = source["materials"];
    const Node own = materials[material];
    Node model = own.clone();
    if (material_catalog().type_of(own).name == lower_case(fitting.model)) {
        model = without_fitted_keys(own, fitting.only);
    } else if (fitting.model != material && materials.has(fitting.model)) {
        model = materials[fitting.model].clone();
    } else {
        model.set("", retyped(own, fitting.model, "--model"));
    }
    if (own.has("albedo") && !model.has("albedo") &&
        !model.has("medium")) {  // It needs one of them.
        model.set("/albedo", own["albedo"].is_object() ? own["albedo"].dump() : "0.5");
    }
    for (const std::string& key : fitting.keys) {
        const std::size_t equals = key.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw InputError(
                fmt::format("--key {}: expected KEY=VALUE, such as transmittance=burley", key));
        }
        model.set("/" + key.substr(0, equals), key.substr(equals + 1));
    }
    return model;
}

}  // namespace

Subject::Subject(std::string label, const SceneRequest& request, const Node& source,
                 const FitRequest& fitting, const Audience& audience)
    : label_(std::move(label)),
      material_(material_to_replace(source, fitting.material)),
      paths_(fitting.paths),
      model_(starting_model(source, material_, fitting)),
      truth_(load_truth(request, source, material_, fitting.reference_type, audience)),
      start_(truth_.with_material(material_, model_.dump())),
      region_(scored_pixels(truth_, material_)) {
    if (truth_.settings.spp < 2 && !truth_.settings.seconds) {
        source["render"]["spp"].fail("one sample gives no measure of noise; use at least 2");
    }
}

bool Subject::render_truth(const RenderCache& cache, const Audience& audience) {
    goal_ = render_reference(truth_, region_, {.cache = cache}, audience).picture;
    return level() > 0;
}

Scene Subject::staged(Scene built, std::uint64_t stream, double paths) const {
    Scene scene = std::move(built);
    scene.world.lights = truth_.world.lights;
    scene.view = truth_.view;
    scene.settings.stream = stream;
    scene.settings.seconds.reset();
    // A pilot would share the samples differently for each set of values.
    scene.settings.share_samples = false;
    scene.settings.spp = static_cast<int>(
        std::clamp(paths / static_cast<double>(goal_.mean.pixels.size()), 2.0, 65536.0));
    return scene;
}

void Subject::add_misfit(const Scene& built, float weight, Misfit& misfit) const {
    const Scene scene = staged(built, 2, square(weight) * paths_);
    const Estimate picture = render(scene.world, scene.view, scene.settings).picture;
    const float scale =
        std::sqrt(weight) / (level() * std::sqrt(3 * static_cast<float>(region_.size())));
    for (const std::size_t pixel : region_) {
        misfit.residuals.push_back((picture.mean.pixels[pixel] - goal_.mean.pixels[pixel]) * scale);
    }
    misfit.noise +=
        mean_over(picture.variance, region_) * (square(scale) * static_cast<float>(region_.size()));
}

double Subject::error_of(const Node& model, const Audience& audience) const {
    return score(
               render_for(audience, "score", staged(with_model(model), 4, scoring_factor * paths_))
                   .picture,
               goal_, region_)
        .error;
}

}  // namespace pellucid
