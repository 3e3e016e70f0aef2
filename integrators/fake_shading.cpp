#include "integrators/fake_shading.h"

#include "materials/fake.h"

namespace pellucid {
namespace {

class SceneContext final : public ShadingContext {
public:
    SceneContext(const World& world, const Hit& hit, const SurfacePoint& point, const Side& side,
                 float bias, Sampler& sampler)
        : world_(world), hit_(hit), point_(point), side_(side), bias_(bias), sampler_(sampler) {}

    std::span<const LightSample> lights(Vec3 position) override {
        thread_local std::vector<LightSample> samples;
        samples.clear();
        for (const LightPointer& light : world_.lights) {
            const LightSample sample = light->sample(position, sampler_.draw2());
            if (!is_black(sample.irradiance)) {
                samples.push_back(sample);
            }
        }
        return samples;
    }

    float shadow(const LightSample& light) override {
        const Geometry& geometry = world_.geometry();
        Ray ray = point_.leave(light.to_light, light.distance);
        if (dot(light.to_light, side_.face_normal) < 0) {
            const std::optional<Hit> way_out = geometry.intersect(
                {ray.origin, ray.direction, std::min(allowance(light), ray.reach)});
            if (!way_out || way_out->shape != hit_.shape) {
                return 0;
            }
            ray = geometry.surface(*way_out).leave(light.to_light,
                                                   light.distance - way_out->distance);
        }
        return geometry.bvh().occluded(ray) ? 0 : 1;
    }

private:
    /// How far a light may shine through the body. Where the shading normal faces the light, that
    /// is also far enough to clear the facet, so that the terminator is smooth.
    [[nodiscard]] float allowance(const LightSample& light) const {
        const Corners p = world_.geometry().shape(hit_.shape).corners(hit_.triangle);
        const float perimeter = length(p[1] - p[0]) + length(p[2] - p[1]) + length(p[0] - p[2]);
        return bias_ + (dot(light.to_light, side_.normal) > 0 || bias_ > 0 ? perimeter : 0);
    }

    const World& world_;
    const Hit& hit_;
    const SurfacePoint& point_;
    const Side& side_;
    float bias_;
    Sampler& sampler_;
};

}  // namespace

Rgb shade_fake(const World& world, const Hit& hit, const SurfacePoint& point, const Side& side,
               Vec3 to_viewer, Sampler& sampler) {
    const Material& material = world.material_of(hit.shape);
    const auto& fake = std::get<Faked>(material.interior);
    SceneContext context(world, hit, point, side, fake.shadow_bias, sampler);
    return fake.shader->shade(
        {point.position, side.normal, to_viewer, point.site, material.albedo.at(point.site)},
        context);
}

}  // namespace pellucid
