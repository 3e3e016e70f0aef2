#include "integrators/path_tracer.h"

#include <utility>

#include "core/interruption.h"
#include "integrators/straight_light.h"

namespace pellucid {
namespace {

/// Paths start this many at a time: a few packets, and few enough to stay in the cache.
constexpr std::size_t batch_size = 64;

/// Roulette lifts a path that survives it to this throughput. A faint path is worth more while it
/// is young, or may yet glint with a small light.
constexpr float least_throughput = 0.1F;
constexpr float least_while_promising = 0.002F;
constexpr std::uint32_t few_bounces = 2;

/// Russian roulette. There is no limit on depth: a path that loses nothing, such as one trapped in
/// clear glass, meets a gentle roulette of its own after many bounces.
bool survives(Path& path, float least) {
    constexpr std::uint32_t many_bounces = 512;
    const float strength = max_channel(path.throughput) * path.worth;
    if (strength < 1e-20F) {  // It would survive once in 10^17 times.
        return false;
    }
    const float survival = std::min(strength / least, path.bounces > many_bounces ? 0.995F : 1);
    if (survival < 1) {
        path.throughput *= 1 / survival;
        return path.sampler.draw1() < survival;
    }
    return true;
}

}  // namespace

PathTracer::PathTracer(const World& world, const Transport& techniques, Sensor& sensor)
    : world_(world),
      techniques_(techniques),
      sensor_(sensor),
      is_pilot_(sensor.is_pilot()),
      shadows_(world),
      fakes_(world),
      direct_light_(world.lights, shadows_, techniques.sample_lights),
      light_guess_(world.lights),
      connector_(world, shadows_),
      walk_(world.geometry(), techniques.distance_field ? &world.stage->field : nullptr) {
    for (const Material& material : world.materials) {
        interiors_.push_back(describe_interior(material));
    }
}

std::int64_t PathTracer::run() {
    while (!has_launched_all_ || !viewing_.empty() || !flying_.empty() || !arrived_.empty() ||
           walk_.under_way() > 0) {
        launch();
        intersect(viewing_, true);
        intersect(flying_, false);
        shade();
        walk();
        if (shadows_.size() >= 2 * batch_size) {
            record(shadows_.settle());
        }
        if (fakes_.has_enough()) {
            record(fakes_.settle());
        }
        heed_interruption();
    }
    record(shadows_.settle());
    record(fakes_.settle());
    return lost_;
}

void PathTracer::launch() {
    const bool has_room =
        walk_.under_way() + arrived_.size() + flying_.size() < 2 * batch_size + Lanes::capacity;
    for (std::size_t i = 0; i < batch_size && has_room && !has_launched_all_; ++i) {
        Path path;
        has_launched_all_ = !sensor_.launch(path);
        if (!has_launched_all_) {
            send(path);
        }
    }
}

/// Hands a path with a new ray to the stage that moves it.
void PathTracer::send(Path& path) {
    const bool is_promising = path.bounces <= few_bounces || path.source == Source::camera;
    if (!is_finite(path.throughput)) {
        ++lost_;
    } else if (!survives(path, is_promising ? least_while_promising : least_throughput)) {
        return;
    } else if (!path.enclosure.is_air() && interior_of(path).scatters) {
        enter_medium(path);
    } else {
        (path.source == Source::camera && path.bounces <= 1 ? viewing_ : flying_).push_back(path);
    }
}

void PathTracer::intersect(std::vector<Path>& paths, bool side_by_side) {
    for (std::size_t first = 0; first < paths.size(); first += Bvh::packet_size) {
        fly(std::span(paths).subspan(first, std::min(paths.size() - first, Bvh::packet_size)),
            side_by_side);
    }
    paths.clear();
}

/// Takes a packet of paths to what they hit, and gathers the lights that they pass.
void PathTracer::fly(std::span<Path> paths, bool side_by_side) {
    std::array<Ray, Bvh::packet_size> rays;
    std::array<DirectLight::Look, Bvh::packet_size> looks;
    std::array<std::optional<Hit>, Bvh::packet_size> hits;
    std::ranges::transform(paths, rays.begin(), &Path::ray);
    world_.geometry().bvh().intersect({rays.data(), paths.size()}, side_by_side, hits);

    for (std::size_t i = 0; i < paths.size(); ++i) {
        Path& path = paths[i];
        const float start = std::exchange(path.resume_at, 0.0F);
        const std::optional<Hit> hit =
            start > 0 ? world_.first_hit(path.ray, path.enclosure, start)
            : hits[i] ? world_.first_hit_from(hits[i], path.ray, path.enclosure)
                      : std::nullopt;
        path.ray.reach = hit ? hit->distance : infinity;
        rays[i].reach = path.ray.reach;
        looks[i] = {path.enclosure.is_air() ? path.counted : Counted{.everything = true}, start};
        looks[i].widens_lights = is_pilot_ && path.bounces > 1;
        if (hit) {
            absorb(arrived_.emplace_back(path, *hit).path);
        } else if (!path.enclosure.is_air()) {
            ++lost_;
        }
    }
    direct_light_.see({rays.data(), paths.size()}, looks);
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (!is_black(looks[i].radiance)) {
            record(paths[i], looks[i].radiance);
        }
    }
}

/// Dims a path by the clear medium that its ray has crossed, if any.
void PathTracer::absorb(Path& path) const {
    if (const Rgb sigma_a =
            path.enclosure.is_air() ? Rgb{} : interior_of(path).layers[0].medium.sigma_a;
        !is_black(sigma_a)) {
        path.throughput *= exp(sigma_a * -path.ray.reach);
    }
}

void PathTracer::shade() {
    for (auto& [path, hit] : arrived_) {
        ++path.bounces;
        hit = world_.foremost(hit, path.ray.direction);
        const Material& material = world_.material_of(hit.shape);
        if (is_pilot_) {
            sensor_.note_effort(path.target, is_clear(hit) ? 1 : 2);
        }
        // A faint branch has found no glint, and from here on would cost as much as any path.
        if (path.source == Source::camera && path.bounces > few_bounces && !is_clear(hit) &&
            !survives(path, 2 * least_throughput)) {
            continue;
        }
        if ((is_bare(material) && !split_at_bare_body(path, hit)) ||
            (material.opacity && !split_by_opacity(path, hit, *material.opacity)) ||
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

void PathTracer::record(std::span<const ShadowQueue::Entry> settled) {
    for (const auto& [light, target] : settled) {
        if (is_finite(light)) {
            sensor_.record(target, light);
        } else {
            ++lost_;
        }
    }
}

void PathTracer::record(const Path& path, Rgb radiance) {
    if (const Rgb found = radiance * path.throughput; !is_finite(found)) {
        ++lost_;
    } else if (!is_black(found)) {
        sensor_.record_seen(path, found);
    }
}

}  // namespace pellucid
