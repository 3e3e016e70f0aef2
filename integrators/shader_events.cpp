// What a path does at a surface that a RenderMan shader colours, and at one that is not opaque.

#include "integrators/path_tracer.h"
#include "materials/renderman/shading_language.h"

namespace pellucid {
namespace {

class SceneSurroundings final : public Surroundings {
public:
    SceneSurroundings(const World& world, const Hit& hit, const SurfacePoint& point,
                      const Side& side, Sampler& sampler)
        : world_(world), hit_(hit), point_(point), side_(side), sampler_(sampler) {}

    [[nodiscard]] Rgb ambient() const override {
        Rgb total;
        for (const LightPointer& light : world_.lights) {
            total += light->ambient().value_or(Rgb{});
        }
        return total;
    }

    [[nodiscard]] Rgb lights_towards(Vec3 direction) const override {
        Rgb total;
        for (const LightPointer& light : world_.lights) {
            total += light->emission({point_.position, direction}).radiance;
        }
        return total;
    }

    std::span<const Lamp> lamps(Vec3 position) override {
        thread_local std::vector<Lamp> found;
        found.clear();
        for (const LightPointer& light : world_.lights) {
            if (!light->ambient()) {
                const LightSample sample = light->sample(position, sampler_.draw2());
                if (!is_black(sample.irradiance)) {
                    found.push_back({sample.to_light, sample.irradiance / pi * shadow(sample)});
                }
            }
        }
        return found;
    }

private:
    /// Where a facet has turned from the light but the smooth surface has not, the shadow ray skims
    /// the facet, so that the terminator does not show the mesh.
    [[nodiscard]] Rgb shadow(const LightSample& light) const {
        Vec3 direction = light.to_light;
        if (const float height = dot(direction, side_.face_normal); height <= 0) {
            if (dot(direction, facing(world_.geometry().surface(hit_).normal, side_.face_normal)) <=
                0) {
                return {};
            }
            direction = normalize(direction + side_.face_normal * (1e-3F - height));
        }
        return world_.transmittance(point_.leave(direction, light.distance));
    }

    const World& world_;
    const Hit& hit_;
    const SurfacePoint& point_;
    const Side& side_;
    Sampler& sampler_;
};

}  // namespace

void PathTracer::run_shader(Path& path, const Hit& hit, const SurfaceShader& shader) {
    const SurfacePoint point = world_.surface(hit);
    const Side outside{point.face_normal, point.normal};
    const Side side = hit.from_outside ? outside : outside.opposite();
    SceneSurroundings scene(world_, hit, point, side, path.sampler);
    ShaderOutput output =
        shader.shade({point.position, point.normal, -path.ray.direction, hit.from_outside,
                      point.site, world_.geometry().shape(hit.shape), hit.triangle},
                     scene);
    path.has_entered = true;
    record(path, output.color);

    // After the first hit, one ray stands for both.
    const float both = sum(output.reflected.weight + output.refracted.weight);
    if (path.bounces > 1 && both > 0) {
        const bool reflects = path.sampler.draw1() * both < sum(output.reflected.weight);
        Rgb& kept = (reflects ? output.reflected : output.refracted).weight;
        kept = ratio_or_zero(kept * both, Rgb{sum(kept)});
        (reflects ? output.refracted : output.reflected).weight = {};
    }
    const auto trace = [&](const ShaderOutput::Traced& ray, bool is_through) {
        if (is_black(ray.weight)) {
            return;
        }
        Path onward = path;
        onward.sampler = path.sampler.branch(is_through ? 1 : 0);
        onward.throughput *= ray.weight;
        onward.ray = point.leave((is_through ? side.opposite() : side).fold(ray.direction));
        onward.to_air.reset();
        if (onward.source != Source::camera) {
            // A shader makes no caustics: small lights reach other surfaces by its opacity alone.
            onward.counted = {.below = Widening::after_connection().below};
            onward.source = Source::surface;
        }
        const std::optional<Hit> face =
            is_through ? world_.flush_body(hit, path.ray.direction) : std::nullopt;
        if (face) {
            cross_boundary(onward, *face);
        } else {
            send(onward);
        }
    };
    trace(output.reflected, false);
    trace(output.refracted, true);
}

bool PathTracer::split_by_opacity(Path& path, const Hit& hit, const Texture& opacity) {
    const SurfacePoint point = world_.geometry().surface(hit);
    const Rgb stopped = opacity.at(point.site);
    if (stopped != Rgb{1.0F}) {
        Path onward = path;
        onward.sampler = path.sampler.branch(2);
        onward.throughput *= Rgb{1.0F} - stopped;
        pass_through(onward, hit, point);
    }
    path.throughput *= stopped;
    return !is_black(path.throughput);
}

/// Sends a path on from the far side of a sheet, in the direction of its ray.
void PathTracer::pass_through(Path& path, const Hit& hit, const SurfacePoint& point) {
    if (path.source == Source::connected && !path.enclosure.is_air()) {
        path.source = Source::remainder;  // No connection passes a sheet.
    }
    if (const std::optional<Hit> face = world_.flush_body(hit, path.ray.direction)) {
        if (!is_unwanted_bounce(path)) {
            cross_boundary(path, *face);
        }
        return;
    }
    --path.bounces;
    if (path.enclosure.is_air()) {
        // The ray keeps its origin, which the densities of the lights depend on.
        path.ray.reach = infinity;
        path.resume_at = just_past(hit);
    } else {
        path.ray = point.leave(path.ray.direction);
        path.to_air.reset();
    }
    send(path);
}

}  // namespace pellucid
