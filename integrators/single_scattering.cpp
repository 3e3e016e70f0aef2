#include "integrators/single_scattering.h"

namespace pellucid {

Rgb single_scattering(const World& world, std::uint32_t shape, const Ray& inward,
                      const Medium& medium, float eta, Sampler& sampler) {
    // Light also has to come in, so it dies away about twice as fast as the view ray does.
    const Rgb sigma_t = medium.sigma_t();
    const Rgb rate = sigma_t * 2;
    auto [u_distance, u_channel] = sampler.draw2();
    const float distance = -std::log(1 - u_distance) / rate[pick(Rgb{1.0F}, 3, u_channel)];
    if (!(distance < infinity) ||
        world.geometry().intersect({inward.origin, inward.direction, distance})) {
        return {};
    }
    const Vec3 vertex = inward.at(distance);
    const float density = mean(rate * exp(rate * -distance));

    Rgb total;
    for (const LightPointer& light : world.lights) {
        const LightSample sample = light->sample(vertex, sampler.draw2());
        const std::optional<Hit> way_in =
            world.geometry().intersect({vertex, sample.to_light, sample.distance});
        if (is_black(sample.irradiance) || !way_in || way_in->shape != shape) {
            continue;
        }
        const SurfacePoint point = world.surface(*way_in);
        const Vec3 normal = facing(point.normal, sample.to_light);
        const float cosine = dot(normal, sample.to_light);
        const float foreshortening = cosine / refracted_cosine(cosine, eta);
        if (cosine > 0) {
            const Rgb passed = world.transmittance(
                point.leave(sample.to_light, sample.distance - way_in->distance));
            const float turn = -dot(inward.direction, refract(sample.to_light, normal, eta));
            total += sample.irradiance * passed * medium.phase(turn) *
                     exp(sigma_t * -(distance + way_in->distance * foreshortening)) *
                     ((1 - fresnel(cosine, eta)) * foreshortening);
        }
    }
    return total * medium.sigma_s / (density * square(eta));
}

}  // namespace pellucid
