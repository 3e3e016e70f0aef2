// The path tracer's interior stage: how paths are handed to the walk, and taken back from it.

#include "integrators/path_tracer.h"
#include "integrators/straight_light.h"

namespace pellucid {

PathTracer::Interior PathTracer::describe_interior(const Material& material) const {
    Interior interior;
    if (const Volume* volume = material.volume()) {
        interior.varies = volume->filling->varies();
        interior.layers = interior.varies ? Layers(Medium{}) : volume->filling->typical({});
        interior.scatters = interior.varies || interior.layers.size() > 1 ||
                            !is_black(interior.layers[0].medium.sigma_s);
        interior.is_clear = !interior.scatters;
        const Boundary& face = material.boundary;
        const bool is_fresnel = face.kind == Boundary::Kind::fresnel;
        const bool is_smooth = is_fresnel && face.roughness == 0 && face.ior > 1;
        if (connects() && is_fresnel) {
            // Behind a smooth face a connection has to search, and so costs more than a walk.
            interior.hints = {is_smooth ? 0.25F : 0.5F,
                              safe_sqrt(1 - 1 / square(face.ior)) - face.alpha()};
        }
        interior.mirror_ior = is_smooth && material.is_untextured() ? face.ior : 1;
        // Under small lights, finding the light is the greater noise, and channels share that work.
        interior.parts_channels = !connects() && channels_drift_apart(interior.layers);
        // The more that a walk costs, the less is saved by sharing the camera's ray.
        const bool is_costly = interior.varies || interior.layers.size() > 1 ||
                               interior.parts_channels || (is_smooth && interior.hints) ||
                               (is_fresnel && face.roughness > 0);
        if (techniques_.split_paths && interior.scatters && !is_costly) {
            interior.split_bits = interior.hints ? 3 : 2;  // Connections add noise to share out.
        }
    }
    return interior;
}

void PathTracer::enter_medium(const Path& path) {
    const Interior& interior = interior_of(path);
    if (!interior.parts_channels || min_channel(path.throughput) == 0) {
        start_walk(path, interior);
        return;
    }
    for (int channel = 0; channel < 3; ++channel) {
        Path single = path;
        single.throughput = {};
        single.throughput[channel] = path.throughput[channel];
        start_walk(single, interior);
    }
}

void PathTracer::start_walk(const Path& path, const Interior& interior) {
    if (free_ids_.empty()) {
        free_ids_.push_back(walking_.size());
        walking_.push_back(std::make_unique<Walking>());
    }
    const std::uint32_t id = free_ids_.back();
    free_ids_.pop_back();
    Walking& walking = *walking_[id];
    walking.path = path;
    walking.layers = &interior.layers;
    if (interior.varies) {
        walking.own_layers = world_.layers_in(path.enclosure);
        walking.layers = &walking.own_layers;
    }

    const Layers& layers = *walking.layers;
    const std::uint32_t body = path.enclosure.innermost().body;
    const Vec3 origin = path.ray.origin;
    WalkStart start{id, path.ray, path.throughput, path.worth, body, &layers};
    if (layers.size() > 1 &&
        !(path.to_air && layers[0].bottom > 16 * world_.geometry().shape(body).rounding_error())) {
        start.layer = world_.layer_at(origin, body, layers);
    }
    if (path.to_air && techniques_.guide_walks) {
        const auto& [outward, shape, triangle] = *path.to_air;
        start.guidance =
            light_guess_.guidance(origin, outward, world_.geometry().thickness(shape, triangle));
    }
    start.hints = interior.hints;
    const auto is_even = [](const Layer& layer) { return is_black(layer.medium.g); };
    if (start.hints && !std::ranges::all_of(layers, is_even)) {
        start.beams = light_guess_.beams(
            origin, path.to_air ? std::optional(path.to_air->outward) : std::nullopt,
            world_.material_of(body).boundary.ior);
    }
    start.mirror_ior = path.enclosure.is_nested() || world_.geometry().shape(body).is_displaced()
                           ? 1
                           : interior.mirror_ior;
    walk_.add(start, walking.path.sampler);
    // No connection counts the small lights that a path may find if it crosses without scattering,
    // so they are bright and rare.
    if (interior.hints && !path.must_scatter &&
        (path.source == Source::surface || path.source == Source::remainder)) {
        send_straight(path, start);
        walking.path.must_scatter = true;
    }
}

bool PathTracer::split_at_bare_body(Path& path, const Hit& hit) {
    const Ray ray{path.ray.origin, path.ray.direction};
    const std::optional<StraightPassage> passage =
        path.source != Source::camera && path.enclosure.is_air() ? pass_bare_body(world_, ray, hit)
                                                                 : std::nullopt;
    if (!passage) {
        return true;
    }
    Path straight = path;
    straight.ray = ray;
    straight.resume_at = just_past(passage->exit);
    straight.sampler = path.sampler.branch(3);
    straight.throughput *= passage->transmittance;
    send(straight);
    path.must_scatter = true;
    return !is_clear(hit);
}

/// A walk would get across at full weight, but seldom. This gets across whenever the way is short,
/// and takes the transmittance as its weight.
void PathTracer::send_straight(const Path& path, const WalkStart& start) {
    constexpr float short_way = 3;  // In mean free paths. Longer ones face roulette.
    const float extinction = least_extinction(*start.layers);
    Sampler sampler = path.sampler.branch(1);
    Ray ray = path.ray;
    ray.reach = (short_way - std::log(1 - sampler.stream().uniform())) / extinction;
    if (const std::optional<Hit> hit = walk_.trace(ray, start.body)) {
        ray.reach = hit->distance;
        Path& straight = crossed_.emplace_back(path, *hit).path;
        straight.sampler = sampler;
        straight.throughput *=
            transmittance_in_body(world_.geometry(), ray, start.body, *start.layers, start.layer) *
            std::exp(std::max(extinction * ray.reach - short_way, 0.0F));
    }
}

/// Steps the walks until there is room for more. Those still under way stay in their lanes.
void PathTracer::walk() {
    constexpr std::size_t busy_lanes = Lanes::capacity * 3 / 4;
    const bool is_draining = has_launched_all_ && flying_.empty() && arrived_.empty();
    while (walk_.under_way() >= busy_lanes ||
           (walk_.under_way() > 0 && walk_.ends.empty() && is_draining)) {
        walk_.step();
    }
    for (const WalkVertex& vertex : walk_.vertices) {
        connect(vertex);
    }
    walk_.vertices.clear();
    for (const WalkEnd& end : walk_.ends) {
        finish_walk(end);
    }
    walk_.ends.clear();
}

void PathTracer::connect(const WalkVertex& vertex) {
    Walking& walking = *walking_[vertex.id];
    Path& path = walking.path;
    const Layers& layers = *walking.layers;
    const Medium& medium = layers[vertex.layer].medium;
    const Vec3 to_light =
        connector_.connect({vertex.position, path.enclosure, layers, vertex.layer, vertex.cell,
                            vertex.surface, vertex.direction * mean(medium.g)},
                           path.sampler);
    if (shadows_.has_open()) {
        shadows_.close(is_black(medium.g)
                           ? vertex.weight / (4 * pi)
                           : vertex.weight * medium.phase(dot(vertex.direction, to_light)),
                       path.target);
    }
}

void PathTracer::finish_walk(const WalkEnd& end) {
    lost_ += end.fate == WalkEnd::Fate::lost ? 1 : 0;
    free_ids_.push_back(end.id);
    const Path& before = walking_[end.id]->path;
    const bool is_connected = interior_of(before).hints.has_value();
    if (is_pilot_) {
        const float flights = end.distance_travelled * least_extinction(*walking_[end.id]->layers);
        sensor_.note_effort(before.target, (is_connected ? 6 : 2) + flights / 30);
    }
    if (end.fate != WalkEnd::Fate::surfaced || (!end.has_scattered && before.must_scatter)) {
        return;
    }
    Path& path = arrived_.emplace_back(before, end.hit).path;
    path.ray.direction = end.direction;
    path.throughput = end.throughput;
    path.worth = end.worth;
    path.must_scatter = false;
    if (end.has_scattered) {
        const Source if_connected = end.is_mirrored ? Source::remainder : Source::connected;
        path.source = is_connected ? if_connected : Source::surface;
    }
}

}  // namespace pellucid
