#include "tools/profile/study.h"

#include <fmt/core.h>

#include "core/io/file.h"
#include "materials/media/medium_settings.h"
#include "materials/profiles/burley.h"
#include "materials/profiles/measures.h"
#include "materials/profiles/multipole.h"
#include "materials/retype.h"

namespace pellucid {
namespace {

constexpr int batch_count = 64;
constexpr int quick_counts = 8;  // The default number of walks.
constexpr int annulus_count = 64;

/// The medium, as a material of the walk.
Node read_material(const ProfileRequest& request) {
    const bool is_file =
        extension_of(request.medium).starts_with(".json") && !request.medium.ends_with('}');
    const bool is_json = request.medium.find_first_of("[{") == 0;
    Node given = is_file   ? Node::parse(read_file(request.medium), request.medium)
                 : is_json ? Node::parse(request.medium, "MEDIUM")
                           : Node::parse(in_quotes(request.medium), "MEDIUM");
    if (given.is_object() && given.has("type")) {
        static_cast<void>(material_catalog().read(given.clone()));
        if (is_medium_type(material_catalog().type_of(given).name) || given.has("medium")) {
            return as_model(given, "random_walk");
        }
        given.fail(R"(this material has no "medium" to measure)");
    }
    static_cast<void>(Format<MediumSettings>::read(given.clone(), {}));
    given.set("", fmt::format(R"({{"type": "random_walk", "medium": {}}})", given.dump()));
    return given;
}

/// A scene that has nothing but the material.
Scene scene_for(const ProfileRequest& request) {
    const Node source = read_material(request);
    for (const auto& [key, value] :
         {std::pair{"/ior", request.ior}, {"/roughness", request.roughness}}) {
        if (value) {
            source.set(key, Format<double>::show(*value));
        }
    }
    static_cast<void>(material_catalog().read(source.clone()));
    source.set("", fmt::format(R"({{"units": "mm", "materials": {{"medium": {}}},
        "camera": {{"type": "perspective", "position": [0, 0, 1], "look_at": [0, 0, 0]}}}})",
                               source.dump()));
    return load_scene(source);
}

/// The multipole's two profiles. A body's top layer lines its far face too.
std::optional<SlabProfiles> slab_model(const BeamTarget& target, const Audience& audience) {
    const auto& [layers, boundary, thickness] = target;
    Layers stack(layers[0].medium);
    if (layers.size() > 1 && thickness > 2 * layers[0].bottom) {
        stack = {};
        stack.add(layers[0].medium, layers[0].bottom);
        stack.add(layers[1].medium, thickness - 2 * layers[0].bottom);
        stack.add(layers[0].medium);
    }
    const Medium& bulk = stack[stack.size() / 2].medium;
    const bool is_thick = min_channel(bulk.reduced_sigma_s() + bulk.sigma_a) * thickness > 1;
    if (!is_thick || (layers.size() > 2 && thickness > 2 * layers[1].bottom)) {
        audience.tell(
            "skipped multipole: it needs a slab of one or two media that is more than a transport "
            "mean free path thick");
        return std::nullopt;
    }
    return multipole_slab(stack, boundary.kind == Boundary::Kind::fresnel ? boundary.ior : 1,
                          thickness);
}

ProfileSide fitted_side(const char* name, const std::vector<BeamBatch>& batches,
                        Profile::Rings BeamBatch::*rings, int gaussian_count) {
    ProfileSide side{name, mean_profile(batches, rings), {}};
    for (const BeamBatch& batch : batches) {
        side.batches.emplace_back(batch.*rings);
    }
    side.gaussians = fit_gaussians(side.walk, gaussian_count);
    side.burley_d = fit_burley(side.walk);
    side.models = {{"fitted_gaussians", gaussians_profile(side.gaussians)},
                   {"fitted_burley", burley_profile(side.burley_d).with_total(side.walk.total())}};
    return side;
}

/// Closest near the beam, and out to where little is left.
std::vector<double> default_edges(const std::vector<ProfileSide>& sides) {
    float far = 1e-3F;
    for (const ProfileSide& side : sides) {
        far = std::max(far, max_channel(radii_holding(side.walk, 0.997F)));
    }
    std::vector<double> edges;
    for (int i = 0; i <= annulus_count; ++i) {
        edges.push_back(far * square(static_cast<float>(i) / annulus_count));
    }
    return edges;
}

}  // namespace

Rgb power_between(const Profile& profile, float inner, float outer) {
    return profile.total() * max(share_beyond(profile, inner) - share_beyond(profile, outer), 0);
}

Rgb greatest_gap(const Profile& model, const Profile& walk) {
    Rgb gap;
    for (int channel = 0; channel < 3; ++channel) {
        double ahead = 0;
        for (int ring = 0; ring < Profile::ring_count && walk.total()[channel] > 0; ++ring) {
            ahead += model.share(channel, ring) * model.total()[channel] / walk.total()[channel] -
                     walk.share(channel, ring);
            gap[channel] = std::max(gap[channel], static_cast<float>(std::abs(ahead)));
        }
    }
    return gap;
}

Rgb ProfileSide::standard_error(float inner, float outer) const {
    const Rgb mean = power_between(walk, inner, outer);
    Rgb squares;
    for (const Profile& batch : batches) {
        const Rgb deviation = power_between(batch, inner, outer) - mean;
        squares += deviation * deviation;
    }
    return sqrt(squares / static_cast<float>(batches.size() * (batches.size() - 1)));
}

ProfileStudio::ProfileStudio(ProfileRequest request)
    : request_(std::move(request)), scene_(scene_for(request_)) {
    const std::vector<double>& edges = request_.edges;
    if (!edges.empty() && (edges.size() < 2 || !(edges.front() >= 0 && edges.back() < infinity) ||
                           std::ranges::adjacent_find(edges, [](double a, double b) {
                               return !(a < b);
                           }) != edges.end())) {
        throw InputError("--edges: expected two or more rising radii in mm, such as 0,0.5,1,2");
    }
}

std::vector<ProfileSide::Model> ProfileStudio::half_space_models(const Audience& audience) const {
    std::vector<ProfileSide::Model> models;
    for (const TypeInfo& type : material_catalog().types()) {
        if (type.kind != "diffusion" || type.name == "tabulated") {  // That would be the walk.
            continue;
        }
        try {
            const Material material =
                scene_
                    .with_material("medium",
                                   as_model(scene_.source["materials"]["medium"], type.name).dump())
                    .world.materials[0];
            models.push_back({type.name, std::get<Diffusion>(material.interior)
                                             .profile.with_total(material.albedo.average())});
        } catch (const InputError& error) {
            audience.tell(fmt::format("skipped {}: {}", type.name, error.what()));
        }
    }
    return models;
}

ProfileStudy ProfileStudio::run(const Audience& audience) const {
    const Material& material = scene_.world.materials[0];
    ProfileStudy study{{material.volume()->filling->typical({}), material.boundary,
                        static_cast<float>(request_.thickness.value_or(infinity))}};
    std::array<std::int64_t, 3> walks{};
    for (int channel = 0; channel < 3; ++channel) {
        walks[channel] =
            request_.walks.value_or(quick_counts * quick_walk_count(study.target, channel));
    }
    const std::vector<BeamBatch> batches =
        trace_beam(study.target, walks, batch_count, 1 + request_.seed);
    for (const BeamBatch& batch : batches) {
        study.unscattered += batch.unscattered / batch_count;
    }

    study.sides.push_back(
        fitted_side("reflected", batches, &BeamBatch::reflected, request_.gaussian_count));
    const float entered = material.boundary.normal_transmittance();
    const auto add_model = [&](int side, const std::string& name, const Profile& profile) {
        study.sides[side].models.push_back({name, profile.with_total(profile.total() * entered)});
    };
    for (const auto& [name, profile] : half_space_models(audience)) {
        if (!request_.thickness || name != "multipole") {
            add_model(0, name, profile);
        }
    }
    if (request_.thickness) {
        study.sides.push_back(
            fitted_side("transmitted", batches, &BeamBatch::transmitted, request_.gaussian_count));
        if (const std::optional<SlabProfiles> slab = slab_model(study.target, audience)) {
            add_model(0, "multipole", slab->reflected);
            add_model(1, "multipole", slab->transmitted);
        }
    }
    study.edges = request_.edges.empty() ? default_edges(study.sides) : request_.edges;
    return study;
}

}  // namespace pellucid
