// A path's way through frost. The ice is far thinner than a pixel, so the path leaves where it came
// in, and only its depth and direction are followed (Guo, Hasan and Zhao 2018).

#include "integrators/frosted_face.h"
#include "integrators/path_tracer.h"

namespace pellucid {
namespace {

/// A small light's beam, refracted into the ice. It is sampled once, and lights every collision.
struct Beam {
    Vec3 to_light;  // In the ice.
    Rgb flux;       // On unit area of the layer, without the eta^2 of refraction.
};

Vec3 sample_phase(Vec3 direction, float g, Vec2 u) {
    const float ratio = (1 - g) / (1 + g * (2 * u.x - 1));
    const float versine = std::min(2 * square(ratio) * (1 - u.x) * (1 + g * u.x), 2.0F);
    return normalize(Cone{direction}.direction_at(versine, u.y));
}

/// Takes one path from the face that it has met to the one that it leaves by.
class IceWalk {
public:
    /// Without a `connector`, small lights are left for the path to find.
    IceWalk(const World& world, const DirectLight& direct_light, ShadowQueue& shadows,
            const Connector* connector, const Hit& hit, const FrostedFace& face, Path& path)
        : world_(world),
          direct_light_(direct_light),
          shadows_(shadows),
          connector_(connector),
          hit_(hit),
          face_(face),
          path_(path),
          random_(path.sampler.stream()),
          direction_(path.ray.direction) {}

    /// Both are relative to the path's throughput on arrival.
    Rgb light;
    Rgb weight{1.0F};

    void run() {
        bool is_inside = path_.enclosure.is_air() ? meet_top(false) : meet_body(false);
        path_.has_entered = path_.has_entered || is_inside;
        while (is_inside && survives()) {
            const float climb = face_.climb(direction_);
            const float to_face = (climb > 0 ? depth_ : depth_ - face_.ice.thickness) / climb;
            const auto [u, v, flight] = draw_flight();
            const float sigma_s = face_.ice.medium.sigma_s[0];
            const float to_collision = sigma_s > 0 ? -std::log(1 - flight) / sigma_s : infinity;
            if (!is_black(face_.ice.medium.sigma_a)) {
                weight *= exp(face_.ice.medium.sigma_a * -std::min(to_face, to_collision));
            }
            if (to_collision < to_face) {
                depth_ = std::clamp(depth_ - climb * to_collision, 0.0F, face_.ice.thickness);
                collide({u, v});
            } else if (climb > 0) {
                is_inside = meet_top(true);
            } else if (face_.matt) {
                meet_matt({u, v});
            } else {
                is_inside = meet_body(true);
            }
        }
    }

private:
    /// Only the first few flights gain from being stratified.
    std::array<float, 3> draw_flight() {
        constexpr int stratified_flights = 3;
        if (++flights_ <= stratified_flights) {
            return path_.sampler.draw<3>();
        }
        const Vec2 u = random_.uniform2();
        return {u.x, u.y, random_.uniform()};
    }

    bool survives() {
        constexpr float least_weight = 0.25F;
        const float survival = max_channel(weight) / least_weight;
        if (survival < 1) {
            weight = path_.sampler.draw1() < survival ? weight / survival : Rgb{};
        }
        return !is_black(weight);
    }

    /// This and `meet_body` return whether the path is in the ice afterwards.
    bool meet_top(bool from_ice) {
        const Side side = from_ice ? face_.outside.opposite() : face_.outside;
        const Interaction interaction(side, -direction_,
                                      from_ice ? 1 / IceLayer::ior : IceLayer::ior,
                                      {face_.ice.alpha}, path_.sampler);
        const Counted counted =
            gather_at_face(direct_light_, face_.point, side, interaction, from_ice,
                           widening_for(path_.source, from_ice), path_.sampler);
        light += shadows_.settle_open() * weight;
        const bool is_transmitted = interaction.is_transmitted();
        path_.source = source_after(path_.source, interaction, is_transmitted && !from_ice);
        if (is_transmitted == from_ice) {
            path_.ray = face_.point.leave(interaction.direction());
            path_.counted = counted;
            path_.enclosure = {};
            path_.to_air.reset();
            return false;
        }
        direction_ = face_.within(interaction.direction(), false);
        depth_ = 0;
        return true;
    }

    bool meet_body(bool from_ice) {
        const float eta = face_.floor.ior / IceLayer::ior;
        const Interaction interaction(from_ice ? face_.outside : face_.outside.opposite(),
                                      -direction_, from_ice ? eta : 1 / eta, {face_.floor.alpha()},
                                      path_.sampler);
        const bool is_transmitted = interaction.is_transmitted();
        path_.source = source_after(path_.source, interaction, is_transmitted);
        if (is_transmitted == from_ice) {
            path_.ray = face_.point.leave(interaction.direction());
            path_.enclosure = face_.body;
            path_.to_air = {face_.outside.face_normal, hit_.shape, hit_.triangle};
            return false;
        }
        direction_ = face_.within(interaction.direction(), true);
        depth_ = face_.ice.thickness;
        return true;
    }

    void meet_matt(Vec2 u) {
        depth_ = face_.ice.thickness;
        weight *= *face_.matt;
        for (const Beam& beam : beams()) {
            light += weight * beam.flux * transmittance(beam) / pi;
        }
        direction_ = Frame(face_.outside.normal).to_world(sample_cosine(u));
        path_.source = connector_ != nullptr ? Source::connected : Source::surface;
    }

    void collide(Vec2 u) {
        const Medium& medium = face_.ice.medium;
        for (const Beam& beam : beams()) {
            light += weight * beam.flux * transmittance(beam) *
                     medium.phase(dot(direction_, beam.to_light)) /
                     std::abs(face_.climb(beam.to_light));
        }
        direction_ = sample_phase(direction_, medium.g[0], u);
        path_.source = connector_ != nullptr ? Source::connected : Source::surface;
    }

    [[nodiscard]] Rgb transmittance(const Beam& beam) const {
        const float climb = face_.climb(beam.to_light);
        return exp(face_.ice.medium.sigma_t() *
                   -((climb > 0 ? depth_ : depth_ - face_.ice.thickness) / climb));
    }

    /// The lights that a connection counts: those in the air, and one by way of the body.
    const std::vector<Beam>& beams() {
        thread_local std::vector<Beam> beams;
        if (has_beams_) {
            return beams;
        }
        has_beams_ = true;
        beams.clear();
        if (connector_ == nullptr) {
            return beams;
        }
        const SurfacePoint& point = face_.point;
        const Vec3 air = face_.outside.face_normal;
        for (const LightPointer& lamp : world_.lights) {
            if (is_smaller(*lamp, point.leave(air).origin, Widening::after_connection().below)) {
                const LightSample sample = lamp->sample(point.position, path_.sampler.draw2());
                if (dot(sample.to_light, air) > 0 && !is_black(sample.irradiance)) {
                    refract_in(beams, face_.outside, 1, face_.ice.alpha, sample.to_light,
                               sample.irradiance * world_.transmittance(point.leave(
                                                       sample.to_light, sample.distance)));
                }
            }
        }
        if (!face_.matt) {
            const Vec3 position = point.leave(-air).origin;
            const Layers layers = world_.layers_in(face_.body);
            const Vec3 to_light =
                connector_->connect({position, face_.body, layers, 0}, path_.sampler);
            const Rgb irradiance = shadows_.settle_open();
            if (dot(to_light, air) < 0) {
                refract_in(beams, face_.outside.opposite(), face_.floor.ior, face_.floor.alpha(),
                           to_light, irradiance);
            }
        }
        return beams;
    }

    /// The light lies on `side`, where the index is `ior`.
    void refract_in(std::vector<Beam>& beams, const Side& side, float ior, float alpha,
                    Vec3 to_light, Rgb irradiance) {
        // A path that leaves on the wrong side of the face is mirrored in it, so two ways lead
        // there.
        for (const Vec3 way : {to_light, mirror(to_light, side.face_normal)}) {
            if (const float cosine = dot(way, side.normal); cosine > 0 && !is_black(irradiance)) {
                const float eta = IceLayer::ior / ior;
                const Interaction entry({side.normal, side.normal}, way, eta, {alpha},
                                        path_.sampler);
                if (entry.share(true) > 0) {
                    beams.push_back({-entry.direction(true),
                                     irradiance * (cosine * entry.share(true) / square(eta))});
                }
            }
        }
    }

    const World& world_;
    const DirectLight& direct_light_;
    ShadowQueue& shadows_;
    const Connector* connector_;
    const Hit& hit_;
    const FrostedFace& face_;
    Path& path_;
    Random random_;
    int flights_ = 0;
    Vec3 direction_;
    float depth_ = 0;  // mm from the air.
    bool has_beams_ = false;
};

}  // namespace

bool PathTracer::meet_frost(Path& path, const Hit& hit) {
    const std::optional<FrostedFace> face =
        FrostedFace::at(world_, hit, path.ray.direction, path.enclosure);
    if (face) {
        IceWalk walk(world_, direct_light_, shadows_, connects() ? &connector_ : nullptr, hit,
                     *face, path);
        walk.run();
        record(path, walk.light);
        path.throughput *= walk.weight;
        if (!is_black(path.throughput)) {
            send(path);
        }
    }
    return face.has_value();
}

}  // namespace pellucid
