#include "integrators/fake_shading.h"

#include "core/interruption.h"
#include "integrators/direct_light.h"
#include "integrators/fake_shadows.h"
#include "integrators/path.h"
#include "materials/shading/batch_shader.h"
#include "materials/shading/coat.h"

namespace pellucid {
namespace {

bool belongs(const Light& light, LightSet set, const Shape& shape) {
    constexpr float small = square(radians(1.5F)) / 2;  // A versine.
    if (set == LightSet::all) {
        return true;
    }
    // Just off the light's centre if that is within the bounds, so that a point is still small.
    const Vec3 nearest = shape.bounds().nearest(light.position().value_or(Vec3{})) +
                         Vec3{shape.rounding_error(), 0, 0};
    return is_smaller(light, nearest, small) == (set == LightSet::small);
}

Side side_of(const Hit& hit, const SurfacePoint& point) {
    const Side outside{point.face_normal, point.normal};
    return hit.from_outside ? outside : outside.opposite();
}

/// A uniform sky is mostly sampled where a diffuse surface would look.
LightSample sample_even_light(const Light& light, Vec3 position, Vec3 normal, Vec2 u) {
    constexpr std::array shares{0.75F, 0.25F};
    const Vec3 direction =
        pick(shares, 2, u.x) == 0 ? Frame(normal).to_world(sample_cosine(u)) : Cone{}.sample(u);
    const float density = (shares[0] * std::max(dot(direction, normal), 0.0F) + shares[1] / 4) / pi;
    return {direction, infinity, light.emission({position, direction}).radiance / density, density};
}

class SceneContext final : public ShadingContext {
public:
    SceneContext(const World& world, const Hit& hit, const SurfacePoint& point, Sampler& sampler)
        : world_(world),
          hit_(hit),
          point_(point),
          side_(side_of(hit, point)),
          shadows_(world, hit, point, side_),
          sampler_(sampler) {}

    [[nodiscard]] ShadingPoint point_seen_from(Vec3 to_viewer) const {
        const Material& material = world_.material_of(hit_.shape);
        const Shape& shape = world_.geometry().shape(hit_.shape);
        const Vec3 smooth = normalize_or(blended_normal(shape, hit_), side_.face_normal);
        return {point_.leave(side_.face_normal).origin,
                side_.normal,
                facing(smooth, side_.face_normal),
                to_viewer,
                point_.site,
                material.albedo.at(point_.site),
                shape,
                hit_};
    }

    std::span<const LightSample> lights_in(LightSet set, Vec3 position) override {
        samples_.clear();
        samples_.reserve(world_.lights.size());
        for (const LightPointer& light : world_.lights) {
            if (!belongs(*light, set, world_.geometry().shape(hit_.shape))) {
                continue;
            }
            const Vec2 u = sampler_.draw2();
            const LightSample sample = light->is_even()
                                           ? sample_even_light(*light, position, side_.normal, u)
                                           : light->sample(position, u);
            if (!is_black(sample.irradiance)) {
                samples_.push_back(sample);
            }
        }
        return samples_;
    }

    float shadow(const LightSample& light) override { return shadows_.sampled(light, sampler_); }
    float filtered_shadow(const LightSample& light) override {
        return shadows_.filtered(light, sampler_);
    }
    float shadow_behind(const LightSample& light) override {
        return shadows_.behind(light, sampler_);
    }
    float shadow_at(Vec3 position, const LightSample& light) override {
        return shadows_.along({position, light.to_light, light.distance});
    }

    std::optional<Hit> first_lit(Vec3 position, const LightSample& light) override {
        // From the position outward, since a far light's own ray would be too coarse by here.
        const Ray ray{position, light.to_light, light.distance};
        const Bvh& bvh = world_.geometry().bvh();
        std::optional<Hit> furthest;
        for (auto hit = bvh.intersect(ray); hit; hit = bvh.intersect(ray, just_past(*hit))) {
            furthest = hit;
            furthest->from_outside = !hit->from_outside;  // As the light meets it.
        }
        return furthest;
    }

    Rgb elsewhere(const Hit& place, const Shading& shading) override {
        return shade_at(world_, place, sampler_, shading);
    }
    Sampler& sampler() override { return sampler_; }

    /// With the viewer straight above.
    static Rgb shade_at(const World& world, const Hit& place, Sampler& sampler,
                        const Shading& shading) {
        const SurfacePoint point = world.surface(place);
        SceneContext context(world, place, point, sampler);
        return shading(context.point_seen_from(context.side_.normal), context);
    }

private:
    const World& world_;
    const Hit& hit_;
    const SurfacePoint& point_;
    Side side_;
    FakeShadows shadows_;
    Sampler& sampler_;
    std::vector<LightSample> samples_;
};

class SceneBakery final : public Bakery {
public:
    SceneBakery(const World& world, const Camera& camera) : world_(world), camera_(camera) {}

    [[nodiscard]] const Camera& camera() const override { return camera_; }
    [[nodiscard]] bool has(LightSet set, std::uint32_t shape) const override {
        return std::ranges::any_of(world_.lights, [&](const LightPointer& light) {
            return belongs(*light, set, world_.geometry().shape(shape));
        });
    }
    Rgb shade(const Hit& place, Sampler& sampler, const Shading& shading) const override {
        heed_interruption();
        return SceneContext::shade_at(world_, place, sampler, shading);
    }

private:
    const World& world_;
    const Camera& camera_;
};

float let_out_by_coat(const Faked& fake, const Hit& hit, const SurfacePoint& point,
                      Vec3 to_viewer) {
    const Side side = Side::seen_from(to_viewer, point.face_normal, point.normal, hit.from_outside);
    return fake.coat
               ? fake.coat->transmittance(point.site, std::max(dot(to_viewer, side.normal), 0.0F))
               : 1;
}

}  // namespace

FakeLight shade_fake(const World& world, const Hit& hit, const SurfacePoint& point, Vec3 to_viewer,
                     bool is_filtered, Sampler& sampler) {
    const auto& fake = std::get<Faked>(world.material_of(hit.shape).interior);
    SceneContext context(world, hit, point, sampler);
    ShadingPoint shading_point = context.point_seen_from(to_viewer);
    const Rgb highlight = fake.coat ? fake.coat->highlight(shading_point, context) : Rgb{};
    if (is_filtered) {
        shading_point.albedo = power(shading_point.albedo, fake.screen_pass->albedo_before);
        return {highlight, fake.shader->shade(shading_point, context)};
    }
    return {highlight + fake.shader->shade(shading_point, context) *
                            let_out_by_coat(fake, hit, point, to_viewer)};
}

Rgb queue_fake(const World& world, const Hit& hit, const SurfacePoint& point, Path& path,
               FakeQueue::Batch& batch) {
    const auto& fake = std::get<Faked>(world.material_of(hit.shape).interior);
    const Vec3 to_viewer = -path.ray.direction;
    SceneContext context(world, hit, point, path.sampler);
    const ShadingPoint shading_point = context.point_seen_from(to_viewer);
    const Rgb highlight = fake.coat ? fake.coat->highlight(shading_point, context) : Rgb{};
    const Rgb weight = path.throughput * let_out_by_coat(fake, hit, point, to_viewer);
    batch.entries.insert(batch.entries.end(),
                         batch.shader->gather(shading_point, context, batch.rows),
                         {weight, path.target});
    return highlight;
}

Rgb after_filter(const Material& material, const Hit& hit, const SurfacePoint& point,
                 Vec3 to_viewer) {
    const auto& fake = std::get<Faked>(material.interior);
    return power(material.albedo.at(point.site), 1 - fake.screen_pass->albedo_before) *
           let_out_by_coat(fake, hit, point, to_viewer);
}

World bake_fakes(const World& world, const Camera& camera) {
    World baked = world;
    for (Material& material : baked.materials) {
        if (auto* fake = std::get_if<Faked>(&material.interior)) {
            const auto shader = fake->shader->baked(SceneBakery(world, camera));
            fake->shader = shader ? shader : fake->shader;
        }
    }
    return baked;
}

}  // namespace pellucid
