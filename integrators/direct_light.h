#pragma once

#include "integrators/shadow_queue.h"

namespace pellucid {

/// How much of the lights a surface has already counted, so that the ray that leaves it does not
/// count them again.
struct Counted {
    float density = infinity;  // Of the ray's direction, if lights were sampled as well.
    float below = 0;           // Lights whose outline has a smaller versine are wholly counted.
    bool everything = false;
};

inline bool is_smaller(const Light& light, Vec3 from, float versine) {
    const std::optional<Outline> outline = versine > 0 ? light.outline(from) : std::nullopt;
    return outline && outline->cone.versine < versine;
}

/// Light that comes straight from the lights to a point in air. What needs a shadow ray is left
/// open in the queue.
class DirectLight {
public:
    /// Without `sampling`, only lights of size zero are sampled, and rays find the others.
    DirectLight(std::span<const LightPointer> lights, ShadowQueue& shadows, bool sampling = true)
        : shadows_(shadows), lights_(lights), sampling_(sampling) {}

    /// What a path's ray finds of the lights.
    struct Look {
        Counted counted;
        float start = 0;  // mm; it has seen all that is nearer.
        /// For a pilot: a small light that only chance can find is made wider and dimmer, so that a
        /// few rays show the variance that many would have.
        bool widens_lights = false;
        Rgb radiance{};
    };
    /// Fills in the radiance for each of a packet of rays.
    void see(std::span<const Ray> rays, std::span<Look> looks) const;
    /// Queues a share of what it would see if nothing were in the way.
    void look_along(const Ray& ray, const Counted& counted, float share) const;

    /// One sample of each light, other than those with an outline smaller than `below`, weighted
    /// against the lobe's own sample. `air` is the face normal on the side where the air is.
    template <class Lobe>
    void sample(const SurfacePoint& point, Vec3 air, const Lobe& lobe, float below,
                Sampler& sampler) const {
        for (const LightPointer& light : lights_) {
            if (light->is_even() || light->is_behind(air) ||
                is_smaller(*light, point.leave(air).origin, below)) {
                continue;
            }
            const LightSample sample = light->sample(point.position, sampler.draw2());
            if (is_black(sample.irradiance) || dot(sample.to_light, air) <= 0 ||
                (!sampling_ && sample.density < infinity)) {
                continue;
            }
            const Response response = lobe.respond(sample.to_light);
            queue(point, sample, response.value * mis_weight(sample.density, response.density));
        }
    }

    /// The lights with an outline smaller than `below`, as if a sharp reflection or refraction were
    /// spread evenly over a cone. Shadows are still cast from the lights' true directions.
    void through_cone(const SurfacePoint& point, Vec3 air, const Cone& cone, float below,
                      float share, Sampler& sampler) const;

    [[nodiscard]] bool has_any_smaller(Vec3 from, float versine) const {
        return std::ranges::any_of(
            lights_, [&](const LightPointer& light) { return is_smaller(*light, from, versine); });
    }

    void queue(const SurfacePoint& point, const LightSample& sample, float factor) const {
        if (factor > 0) {
            shadows_.add(point.leave(sample.to_light, sample.distance), sample.irradiance * factor);
        }
    }

private:
    [[nodiscard]] Rgb uncounted(const Light& light, const Emission& emission, Vec3 from,
                                const Counted& counted) const;

    ShadowQueue& shadows_;
    std::span<const LightPointer> lights_;
    bool sampling_;
};

/// A sharp event's cone, and the lights that it is used for. No path can hit a light of size zero,
/// and few hit a small one. This is the reference's only approximation; its error falls with the
/// square of the angle.
struct Widening {
    float half_angle = 0;  // radians
    float below = 0;       // A versine.

    /// No cone: it only leaves out the lights that a connection has counted. Wider ones than these
    /// are found more cheaply by paths.
    static constexpr Widening after_connection() { return {0, square(radians(30.0F)) / 2}; }
    /// A light under 0.02 degrees across is as good as of size zero.
    static constexpr Widening for_size_zero() {
        return {radians(2.0F), square(radians(0.01F)) / 2};
    }
    /// For light that is mirrored on its way into a medium, which is about 1% of it.
    static constexpr Widening for_remainder() { return {radians(8.0F), square(radians(8.0F)) / 2}; }
};

/// Queues the light on a face's air side, and returns what the ray into the air must leave out.
/// `transmitted` says which outcome of the interaction is the one that leads into air.
Counted gather_at_face(const DirectLight& lights, const SurfacePoint& point, const Side& side,
                       const Interaction& interaction, bool transmitted, const Widening& widening,
                       Sampler& sampler);

}  // namespace pellucid
