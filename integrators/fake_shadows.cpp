#include "integrators/fake_shadows.h"

#include "materials/shading/context.h"

namespace pellucid {

FakeShadows::FakeShadows(const World& world, const Hit& hit, const SurfacePoint& point,
                         const Side& side)
    : world_(world),
      fake_(std::get<Faked>(world.material_of(hit.shape).interior)),
      hit_(hit),
      point_(point),
      side_(side) {}

float FakeShadows::along(const Ray& ray) const { return mean(world_.transmittance(ray)); }

/// The perimeter of a facet that stands for a curved surface, and otherwise 0. A grazing light must
/// clear that much of its body, or the terminator would be jagged.
float FakeShadows::facet_size() const {
    const Shape& shape = world_.geometry().shape(hit_.shape);
    const Corners p = shape.corners(hit_.triangle);
    const Corners n = shape.corner_normals(hit_.triangle);
    return n[0] == n[1] && n[0] == n[2]
               ? 0
               : length(p[1] - p[0]) + length(p[2] - p[1]) + length(p[0] - p[2]);
}

/// Follows a ray through the body, if it starts in it, and through the folds that it meets after no
/// more than `gaps` mm of air. It must be clear of them within `allowance` mm.
std::optional<FakeShadows::Clear> FakeShadows::pass_through(const Ray& ray, Vec3 face_normal,
                                                            float allowance, float gaps) const {
    const Geometry& geometry = world_.geometry();
    std::optional<Hit> last;
    float air = 0;
    for (bool is_inside = dot(ray.direction, face_normal) < 0; is_inside || air < gaps;
         is_inside = !is_inside) {
        const float start = last ? just_past(*last) : 0;
        const std::optional<Hit> hit =
            geometry.intersect({ray.origin, ray.direction,
                                std::min(is_inside ? allowance : start + gaps - air, ray.reach)},
                               start);
        if (!hit || hit->shape != hit_.shape) {
            if (is_inside) {
                return std::nullopt;
            }
            break;
        }
        air += is_inside ? 0 : hit->distance - start;
        last = hit;
    }
    if (!last) {
        return Clear{ray, face_normal};
    }
    const SurfacePoint exit = geometry.surface(*last);
    return Clear{exit.leave(ray.direction, ray.reach - last->distance),
                 facing(exit.face_normal, ray.direction),
                 (1 - smoothstep(0.5F, 1, last->distance / allowance)) *
                     (air > 0 ? 1 - smoothstep(0.25F, 1, air / gaps) : 1)};
}

std::optional<FakeShadows::Clear> FakeShadows::get_clear(const LightSample& light) const {
    constexpr float grazing = 0.3F;
    const Ray ray = point_.leave(light.to_light, light.distance);
    if (dot(light.to_light, side_.face_normal) >= (fake_.shadow_bias > 0 ? 2 * grazing : 0)) {
        return Clear{ray, side_.face_normal};
    }
    // A fake that lights past the terminator would show a dark patch wherever one facet shadows the
    // next from a grazing light. So those shadows are let off too.
    const float facet = facet_size();
    const Vec3 smooth =
        facing(blended_normal(world_.geometry().shape(hit_.shape), hit_), side_.face_normal);
    const float gaps = fake_.shadow_bias > 0
                           ? facet * (1 - smoothstep(0, grazing, dot(smooth, light.to_light)))
                           : 0;
    return pass_through(ray, side_.face_normal, std::max(fake_.shadow_bias, 2 * facet), gaps);
}

/// `on_disc` lies across the light, in radii of the filter.
float FakeShadows::tap(const Clear& clear, Vec3 on_disc) const {
    // The tap slides along the light onto the surface's plane, so that the plane does not shadow
    // itself. Under a grazing light that would be too far, and it is lifted the rest of the way.
    const auto& [centre, normal, share] = clear;
    const Vec3 offset = Frame(centre.direction).to_world(on_disc) * (fake_.shadow_width / 2);
    const float height = dot(offset, normal);
    const float cosine = dot(centre.direction, normal);
    const float slide = -height / std::max(cosine, 0.2F);
    const float lift = std::max(-(height + slide * cosine), 0.0F) + fake_.shadow_width * 1e-5F;
    Ray ray{centre.origin + offset + centre.direction * slide + normal * lift, centre.direction,
            centre.reach - slide};
    if (along(ray) == 1) {
        return 1;
    }
    // In a hollow, the plane dips under the surface. The map's bias lets that tap out.
    const float bias = fake_.shadow_width / 2;
    const std::optional<Hit> way_out =
        world_.geometry().intersect({ray.origin, ray.direction, std::min(bias, ray.reach)});
    if (!way_out || way_out->shape != hit_.shape || way_out->from_outside == hit_.from_outside) {
        return 0;
    }
    return along(
        world_.geometry().surface(*way_out).leave(ray.direction, ray.reach - way_out->distance));
}

float FakeShadows::any_tap(const Clear& clear, Sampler& sampler) const {
    return clear.share * (fake_.shadow_width > 0 ? tap(clear, sample_unit_disc(sampler.draw2()))
                                                 : along(clear.ray));
}

float FakeShadows::sampled(const LightSample& light, Sampler& sampler) const {
    const std::optional<Clear> clear = get_clear(light);
    return clear ? any_tap(*clear, sampler) : 0;
}

float FakeShadows::behind(const LightSample& light, Sampler& sampler) const {
    // A sheet has no way out.
    const Clear straight{point_.leave(light.to_light, light.distance), -side_.face_normal};
    return any_tap(pass_through(straight.ray, side_.face_normal, infinity, 0).value_or(straight),
                   sampler);
}

float FakeShadows::filtered(const LightSample& light, Sampler& sampler) const {
    const std::optional<Clear> clear = get_clear(light);
    if (!clear) {
        return 0;
    }
    // No straight edge can cross the disc without parting the corners of a square around it.
    const float turn = sampler.draw1();
    float total = 0;
    for (int corner = 0; corner < 4; ++corner) {
        total += tap(*clear, around_z(std::numbers::sqrt2_v<float>, turn + 0.25F * corner, 0));
    }
    if (total == 0 || total == 4) {
        return clear->share * total / 4;
    }
    constexpr int taps = 32;
    const float jitter = sampler.draw1();
    total = 0;
    for (int i = 0; i < taps; ++i) {
        const auto index = static_cast<float>(i);
        total +=
            tap(*clear, sample_unit_disc({(index + jitter) / taps, turn + index * golden_turn}));
    }
    return clear->share * total / taps;
}

}  // namespace pellucid
