#include "integrators/path_tracer.h"

#include <utility>

namespace pellucid {
namespace {

/// Enough to keep the walk's lanes full, and few enough to stay in the cache.
constexpr std::size_t pool_size = std::size_t{2} * Lanes::capacity;

/// Russian roulette. There is no limit on depth: a path that loses nothing, such as one trapped in
/// clear glass, meets a gentle roulette of its own after many bounces.
bool survives(Path& path) {
    constexpr std::uint32_t free_bounces = 2;
    constexpr std::uint32_t many_bounces = 512;
    constexpr float least_throughput = 0.25F;
    const float strength = max_channel(path.throughput);
    if (path.bounces <= free_bounces) {
        return strength > 0;
    }
    const float survival =
        std::min(strength / least_throughput, path.bounces > many_bounces ? 0.995F : 1);
    if (survival < 1) {
        path.throughput *= 1 / survival;
        return path.sampler.draw1() < survival;
    }
    return true;
}

bool scatters(const Layers& layers) {
    return layers.size() > 1 || !is_black(layers[0].medium.sigma_s);
}

/// Whether the part of a path that crosses a body without scattering is followed on its own. No
/// connection counts the small lights that it may find beyond, so they are bright and rare.
bool goes_straight_apart(const Path& path, const WalkStart& start) {
    return start.hands_out_vertices &&
           (path.source == Source::surface || path.source == Source::remainder);
}

}  // namespace

PathTracer::PathTracer(const World& world, const Transport& techniques, Sensor& sensor)
    : world_(world),
      techniques_(techniques),
      sensor_(sensor),
      direct_light_(world, world.lights, techniques.sample_lights),
      connector_(world),
      walk_(world.geometry(), techniques.distance_field ? &world.stage->field : nullptr) {}

std::int64_t PathTracer::run() {
    while (!has_launched_all_ || !flying_.empty() || !arrived_.empty() || walk_.under_way() > 0) {
        launch();
        intersect();
        shade();
        walk();
    }
    return lost_;
}

void PathTracer::launch() {
    for (std::size_t busy = walk_.under_way(); busy < pool_size && !has_launched_all_; ++busy) {
        Path path;
        has_launched_all_ = !sensor_.launch(path);
        if (!has_launched_all_) {
            send(path);
        }
    }
}

/// Hands a path with a new ray to the stage that moves it.
void PathTracer::send(Path& path) {
    if (!is_finite(path.throughput)) {
        ++lost_;
        return;
    }
    if (!survives(path)) {
        return;
    }
    if (path.enclosure.is_air()) {
        flying_.push_back(path);
        return;
    }
    const Layers layers = world_.layers_in(path.enclosure);
    if (!scatters(layers)) {
        flying_.push_back(path);
    } else if (min_channel(path.throughput) == 0 || connects() || !channels_drift_apart(layers)) {
        // Under small lights, finding the light is the greater noise, and channels share that work.
        start_walk(path, layers);
    } else {
        for (int channel = 0; channel < 3; ++channel) {
            Path single = path;
            single.throughput = {};
            single.throughput[channel] = path.throughput[channel];
            start_walk(single, layers);
        }
    }
}

void PathTracer::intersect() {
    for (Path& path : flying_) {
        const float start = std::exchange(path.resume_at, 0.0F);
        const std::optional<Hit> hit = world_.first_hit(path.ray, path.enclosure, start);
        path.ray.reach = hit ? hit->distance : infinity;
        if (path.enclosure.is_air()) {
            record(path, direct_light_.seen_beyond(start, path.ray, path.counted));
        } else if (hit) {
            path.throughput *=
                exp(world_.layers_in(path.enclosure)[0].medium.sigma_a * -hit->distance);
        } else {
            ++lost_;
        }
        if (hit) {
            arrived_.push_back({path, *hit});
        }
    }
    flying_.clear();
}

void PathTracer::shade() {
    for (auto& [path, hit] : arrived_) {
        ++path.bounces;
        hit = world_.foremost(hit, path.ray.direction);
        const Material& material = world_.material_of(hit.shape);
        if ((material.opacity && !split_by_opacity(path, hit, *material.opacity)) ||
            is_unwanted_bounce(path) || (material.frost && meet_frost(path, hit))) {
            continue;
        }
        if (material.volume() != nullptr) {
            cross_boundary(path, hit);
        } else if (const auto* shaded = std::get_if<Shaded>(&material.interior)) {
            run_shader(path, hit, *shaded->shader);
        } else {
            meet_surface(path, hit);
        }
    }
    arrived_.clear();
    std::swap(arrived_, crossed_);
}

void PathTracer::start_walk(const Path& path, const Layers& layers) {
    if (free_ids_.empty()) {
        free_ids_.push_back(walking_.size());
        walking_.emplace_back();
    }
    const std::uint32_t id = free_ids_.back();
    free_ids_.pop_back();
    walking_[id] = path;

    const std::uint32_t body = path.enclosure.innermost().body;
    const bool wants_vertices =
        connects() && world_.material_of(body).boundary.kind == Boundary::Kind::fresnel;
    const bool is_at_top =
        path.to_air && layers[0].bottom > 16 * world_.geometry().shape(body).rounding_error();
    // Guiding hurries a walk to the surface, which adds noise to the light that its vertices find.
    const bool is_guided = techniques_.guide_walks && !wants_vertices;
    walk_.add({id, path.ray, path.throughput, body, layers,
               is_at_top ? 0 : world_.layer_at(path.ray.origin, body, layers),
               is_guided ? path.to_air : std::nullopt, wants_vertices},
              walking_[id].sampler);
    if (goes_straight_apart(path, walk_.start_of(id))) {
        send_straight(path, walk_.start_of(id));
    }
}

/// A walk would get across at full weight, but seldom. This gets across whenever the way is short,
/// and takes the transmittance as its weight.
void PathTracer::send_straight(const Path& path, const WalkStart& start) {
    constexpr float short_way = 3;  // In mean free paths. Longer ones face roulette.
    const float extinction = least_extinction(start.layers);
    Sampler sampler = path.sampler.branch(1);
    Ray ray = path.ray;
    ray.reach = (short_way - std::log(1 - sampler.stream().uniform())) / extinction;
    if (const std::optional<Hit> hit = walk_.trace(ray, start.body)) {
        ray.reach = hit->distance;
        Path& straight = crossed_.emplace_back(Arrival{path, *hit}).path;
        straight.sampler = sampler;
        straight.throughput *=
            connector_.transmittance(ray, start.body, start.layers, start.layer) *
            std::exp(std::max(extinction * ray.reach - short_way, 0.0F));
    }
}

/// Steps the walks until there is room for more. Those still under way stay in their lanes.
void PathTracer::walk() {
    while (walk_.under_way() >= (has_launched_all_ ? 1 : Lanes::capacity) &&
           walk_.ends.size() < pool_size) {
        walk_.step();
        if (walk_.under_way() < Lanes::capacity && !walk_.ends.empty()) {
            break;
        }
    }

    for (const WalkVertex& vertex : walk_.vertices) {
        Path& path = walking_[vertex.id];
        const Layers& layers = walk_.start_of(vertex.id).layers;
        const Connection light = connector_.connect(
            {vertex.position, path.enclosure, layers, vertex.layer, vertex.surface}, path.sampler);
        path.throughput = vertex.weight;
        record(path, light.irradiance *
                         layers[vertex.layer].medium.phase(dot(vertex.direction, light.direction)));
    }
    walk_.vertices.clear();

    for (const WalkEnd& end : walk_.ends) {
        lost_ += end.fate == WalkEnd::Fate::lost ? 1 : 0;
        Path& path = walking_[end.id];
        if (end.fate == WalkEnd::Fate::surfaced &&
            (end.has_scattered || !goes_straight_apart(path, walk_.start_of(end.id)))) {
            path.ray.direction = end.direction;
            path.throughput = end.throughput;
            if (end.has_scattered) {
                path.source =
                    walk_.start_of(end.id).hands_out_vertices ? Source::connected : Source::surface;
            }
            arrived_.push_back({path, end.hit});
        }
        free_ids_.push_back(end.id);
    }
    walk_.ends.clear();
}

void PathTracer::record(const Path& path, Rgb radiance) {
    if (const Rgb found = radiance * path.throughput; !is_finite(found)) {
        ++lost_;
    } else if (!is_black(found)) {
        sensor_.record(path, found);
    }
}

}  // namespace pellucid
