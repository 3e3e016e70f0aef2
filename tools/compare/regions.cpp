#include "tools/compare/regions.h"

#include <tbb/parallel_for.h>

#include "tools/scored_pixels.h"

namespace pellucid {
namespace {

/// The terminator is where a light is within 11.5 degrees of the horizon.
constexpr float grazing_cosine = 0.2F;

/// The lesser of three diffusion lengths and 20 reduced free paths, in the channel that goes
/// farthest. Either leaves a few percent of the light. Without a medium, size must serve.
float reach_of(const World& world, const Hit& hit) {
    const Shape& shape = world.geometry().shape(hit.shape);
    const Volume* const volume = world.material_of(hit.shape).volume();
    const Layers layers =
        volume != nullptr ? volume->filling->at(shape.surface(hit).site) : Layers(Medium{});
    const Medium& medium = layers[layers.size() - 1].medium;
    const Rgb extinction = medium.reduced_sigma_s() + medium.sigma_a;
    const Rgb reach = per_channel(
        [](float sigma_a, float sigma_t) {
            return std::min(3 / std::sqrt(3 * sigma_a * sigma_t), 20 / sigma_t);
        },
        medium.sigma_a, extinction);
    return is_finite(reach) ? max_channel(reach) : length(shape.bounds().size()) / 30;
}

/// The median over some of the pixels.
float typical_reach(const World& world, const Grid<std::optional<Hit>>& hits,
                    const Region& scored) {
    constexpr std::size_t samples = 64;
    std::vector<float> reaches;
    for (std::size_t i = 0; i < scored.size(); i += scored.size() / samples + 1) {
        if (const std::optional<Hit>& hit = hits.pixels[scored[i]]) {
            reaches.push_back(reach_of(world, *hit));
        }
    }
    std::ranges::sort(reaches);
    return reaches.empty() ? 0 : reaches[reaches.size() / 2];
}

/// Decides how points are lit. Each direction of each light votes, by about as much light as it
/// would make the point give off, so that the light that matters most there decides.
class Lighting {
public:
    Lighting(const World& world, float reach) : world_(world), reach_(reach) {
        for (const Material& material : world.materials) {
            const Volume* const volume = material.volume();
            is_clear_.push_back(volume != nullptr && !volume->filling->varies() &&
                                is_black(volume->filling->typical({})[0].medium.sigma_s));
        }
    }

    [[nodiscard]] Regions::Kind at(const Hit& hit) const {
        const SurfacePoint point = world_.geometry().surface(hit);
        const std::vector<Voter> voters = voters_at(hit, point);
        float uncounted = 0;
        for (const Voter& voter : voters) {
            uncounted += voter.most_weight;
        }
        std::array<float, Regions::unlit + 1> votes{};
        votes[Regions::unlit] = std::numeric_limits<float>::min();
        for (const Voter& voter : voters) {
            const auto [kind, weight] = vote(hit, point, voter.light);
            votes[kind] += weight * mean(voter.light.irradiance);
            uncounted -= voter.most_weight;
            const auto could_win = [&](float total) {
                return total + uncounted >= std::ranges::max(votes);
            };
            if (std::ranges::count_if(votes, could_win) <= 1) {
                break;  // Each vote costs a ray, and the rest cannot change the outcome.
            }
        }
        return static_cast<Regions::Kind>(std::ranges::max_element(votes) - votes.begin());
    }

private:
    struct Voter {
        LightSample light;
        float most_weight = 0;
    };

    static float cosine_of(const Hit& hit, const SurfacePoint& point, const LightSample& light) {
        return (hit.from_outside ? 1.0F : -1.0F) * dot(point.normal, light.to_light);
    }

    /// The weight of a vote for each unit of irradiance, unless something stops the light.
    static float open_weight(float cosine) {
        return std::abs(cosine) <= grazing_cosine ? 0.3F : std::max(cosine, -cosine / 2);
    }

    /// The weightiest come first.
    [[nodiscard]] std::vector<Voter> voters_at(const Hit& hit, const SurfacePoint& point) const {
        std::vector<Voter> voters;
        for (const LightPointer& light : world_.lights) {
            const std::optional<Outline> outline = light->outline(point.position);
            const float versine = outline ? outline->cone.versine : 2;
            const int wide_count = versine < 0.1F ? 5 : 13;
            const int count = versine < 0.002F ? 1 : wide_count;
            // A Fibonacci lattice. All pixels share it, so that regions have clean edges.
            for (int i = 0; i < count; ++i) {
                const Vec2 u{(i + 0.5F) / count, (i * 8 % count + 0.5F) / count};
                LightSample sample = light->sample(point.position, u);
                sample.irradiance *= 1.0F / count;
                if (!is_black(sample.irradiance)) {
                    voters.push_back({sample, open_weight(cosine_of(hit, point, sample)) *
                                                  mean(sample.irradiance)});
                }
            }
        }
        std::ranges::sort(voters, std::greater{}, &Voter::most_weight);
        return voters;
    }

    [[nodiscard]] std::pair<Regions::Kind, float> vote(const Hit& hit, const SurfacePoint& point,
                                                       const LightSample& light) const {
        constexpr float least_weight = 0.03F;
        const float cosine = cosine_of(hit, point, light);
        Ray ray = point.leave(light.to_light, light.distance);
        float thickness = 0;
        if ((dot(point.face_normal, light.to_light) < 0) == hit.from_outside) {
            const std::optional<Hit> way_out = world_.geometry().intersect(ray);
            if (way_out && way_out->shape == hit.shape &&
                way_out->from_outside != hit.from_outside) {
                thickness = way_out->distance;
                ray = beyond(ray, *way_out);
            }
        }
        if (cosine < -grazing_cosine) {
            return thickness < reach_ && !is_blocked(ray)
                       ? std::pair{Regions::back_lit, open_weight(cosine)}
                       : std::pair{Regions::unlit, least_weight};
        }
        if (is_blocked(ray)) {
            return {Regions::cast_shadow, std::max(cosine, least_weight)};
        }
        return {cosine <= grazing_cosine ? Regions::terminator : Regions::lit, open_weight(cosine)};
    }

    [[nodiscard]] Ray beyond(const Ray& ray, const Hit& hit) const {
        Ray rest = world_.geometry().surface(hit).leave(ray.direction);
        rest.reach = std::max(ray.reach - hit.distance, 0.0F);
        return rest;
    }

    /// Glass casts no shadow here.
    [[nodiscard]] bool is_blocked(Ray ray) const {
        constexpr int most_faces = 16;
        for (int face = 0; face < most_faces; ++face) {
            const std::optional<Hit> hit = world_.geometry().intersect(ray);
            if (!hit || !is_clear_[world_.geometry().shape(hit->shape).material]) {
                return hit.has_value();
            }
            ray = beyond(ray, *hit);
        }
        return true;
    }

    const World& world_;
    float reach_;
    std::vector<bool> is_clear_;  // By material.
};

/// How fast the mesh's normal turns between a pixel's point and its neighbours', in 1/mm.
float curvature_at(const Geometry& geometry, const Grid<std::optional<Hit>>& hits, int x, int y) {
    const Hit& hit = *hits.at(x, y);
    const SurfacePoint point = geometry.surface(hit);
    float greatest = 0;
    for (const auto& [step_x, step_y] : {std::pair{1, 0}, {0, 1}}) {
        float turn = 0;
        float distance = 0;
        for (const int sign : {-1, 1}) {
            const std::optional<Hit>& next =
                hits.at(std::clamp(x + sign * step_x, 0, hits.width - 1),
                        std::clamp(y + sign * step_y, 0, hits.height - 1));
            if (next && next->shape == hit.shape) {
                const SurfacePoint neighbour = geometry.surface(*next);
                turn += length(neighbour.normal - point.normal);
                distance += length(neighbour.position - point.position);
            }
        }
        greatest = std::max(greatest, distance > 0 ? turn / distance : 0);
    }
    return greatest;
}

}  // namespace

Regions find_regions(const Scene& scene, std::span<const std::string> materials,
                     const Region& scored) {
    const Grid<std::optional<Hit>> hits = central_hits(scene, materials, scored);
    Regions regions{.reach = typical_reach(scene.world, hits, scored)};
    const Lighting lighting(scene.world, regions.reach);
    std::vector<std::pair<Regions::Kind, bool>> findings(scored.size(), {Regions::unlit, false});
    tbb::parallel_for(std::size_t{0}, scored.size(), [&](std::size_t i) {
        if (const std::optional<Hit>& hit = hits.pixels[scored[i]]) {
            const float curvature =
                curvature_at(scene.world.geometry(), hits, static_cast<int>(scored[i] % hits.width),
                             static_cast<int>(scored[i] / hits.width));
            findings[i] = {lighting.at(*hit), curvature * regions.reach > 2};
        }
    });
    for (std::size_t i = 0; i < scored.size(); ++i) {
        regions.pixels[findings[i].first].push_back(scored[i]);
        if (findings[i].second) {
            regions.pixels[Regions::high_curvature].push_back(scored[i]);
        }
    }
    return regions;
}

}  // namespace pellucid
