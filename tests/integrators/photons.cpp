#include "tests/integrators/photons.h"

#include <numbers>
#include <optional>
#include <random>

#include "tests/integrators/known_values.h"

namespace pellucid::testing {
namespace {

constexpr double half_turn = std::numbers::pi;

struct Photon {
    Vec3d position;
    Vec3d heading;
};

/// The triangles that lie in one plane.
struct Facet {
    Vec3d normal;
    double offset;
    std::vector<std::array<Vec3d, 3>> triangles{};

    [[nodiscard]] bool holds(Vec3d point) const {
        const auto is_left = [&](Vec3d from, Vec3d to) {
            return dot(cross(to - from, point - from), normal) >= 0;
        };
        return std::ranges::any_of(triangles, [&](const std::array<Vec3d, 3>& p) {
            return is_left(p[0], p[1]) && is_left(p[1], p[2]) && is_left(p[2], p[0]);
        });
    }
};

class PhotonWalker {
public:
    explicit PhotonWalker(const PhotonScene& scene) : scene_(scene) {
        for (const auto& [a, b, c] : scene.mesh.triangles) {
            const std::array p{scene.mesh.positions[a], scene.mesh.positions[b],
                               scene.mesh.positions[c]};
            const Vec3d normal = normalize(cross(p[1] - p[0], p[2] - p[0]));
            const double offset = dot(normal, p[0]);
            const auto same = std::ranges::find_if(facets_, [&](const Facet& facet) {
                return length(facet.normal - normal) + std::abs(facet.offset - offset) < 1e-12;
            });
            (same != facets_.end() ? *same : facets_.emplace_back(Facet{normal, offset}))
                .triangles.push_back(p);
        }
        // Photons go only into a cone about the origin that holds the body.
        for (const Vec3d corner : scene.mesh.positions) {
            least_cosine_ = std::min(least_cosine_,
                                     dot(normalize(corner - scene.light), normalize(-scene.light)));
        }
    }

    /// What all the photons together stand for.
    [[nodiscard]] double power() const { return 2 * half_turn * (1 - least_cosine_); }

    /// A photon as it leaves for good, unless it is absorbed or never scatters.
    [[gnu::flatten]] std::optional<Photon> emit() {
        Photon photon{scene_.light,
                      turned(normalize(-scene_.light), 1 - uniform() * (1 - least_cosine_))};
        const double sigma_t = scene_.sigma_s + scene_.sigma_a;
        bool is_inside = false;
        bool has_scattered = false;
        while (true) {
            double distance = is_inside ? -std::log(1 - uniform()) / sigma_t : 1e30;
            const Facet* facet = first_facet(photon, is_inside, distance);
            if (facet == nullptr && !is_inside) {
                return has_scattered ? std::optional(photon) : std::nullopt;
            }
            photon.position += photon.heading * distance;
            if (facet != nullptr) {
                is_inside = meet(*facet, is_inside, photon.heading);
            } else if (uniform() * sigma_t < scene_.sigma_a) {
                return std::nullopt;
            } else {
                const double g = scene_.g;
                const double term = (1 - g * g) / (1 - g + 2 * g * uniform());
                photon.heading = turned(photon.heading, (1 + g * g - term * term) / (2 * g));
                has_scattered = true;
            }
        }
    }

private:
    double uniform() { return static_cast<double>(generator_() >> 11U) * 0x1P-53; }

    Vec3d turned(Vec3d axis, double cosine) {
        const Vec3d first =
            normalize(cross(axis, std::abs(axis.x) < 0.5 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}));
        const auto azimuth = static_cast<float>(2 * half_turn * uniform());
        const Vec3d across = normalize(first * double{std::cos(azimuth)} +
                                       cross(axis, first) * double{std::sin(azimuth)});
        return axis * cosine + across * std::sqrt(std::max(1 - cosine * cosine, 0.0));
    }

    /// Shortens `distance` to the facet found. Only those that face the photon's side count, so it
    /// cannot find the one that it is leaving.
    const Facet* first_facet(const Photon& photon, bool is_inside, double& distance) const {
        const Facet* first = nullptr;
        for (const Facet& facet : facets_) {
            const double speed = dot(photon.heading, facet.normal);
            const double gap = facet.offset - dot(photon.position, facet.normal);
            // The flight's ends are on either side of the facet's plane.
            if (gap * (gap - speed * distance) < 0 && (speed > 0) == is_inside &&
                facet.holds(photon.position + photon.heading * (gap / speed))) {
                distance = gap / speed;
                first = &facet;
            }
        }
        return first;
    }

    /// Reflects or refracts, and returns whether the photon is then inside.
    bool meet(const Facet& facet, bool is_inside, Vec3d& heading) {
        const Vec3d ahead = is_inside ? facet.normal : -facet.normal;
        const double eta = is_inside ? 1 / scene_.ior : scene_.ior;
        const double cosine = dot(heading, ahead);
        if (uniform() < face_reflectance(cosine, eta)) {
            heading = heading - ahead * (2 * cosine);
            return is_inside;
        }
        const Vec3d along = (heading - ahead * cosine) / eta;
        heading = along + ahead * std::sqrt(1 - squared_length(along));
        return !is_inside;
    }

    const PhotonScene& scene_;
    std::vector<Facet> facets_;
    double least_cosine_ = 1;
    std::mt19937_64 generator_;
};

/// What a photon of unit power adds to the picture's mean. That is the mean of radiance over the
/// lens and the square, between which flows a power of L cos^4 / distance^2 per area of each.
double response(const Lens& lens, const Photon& photon) {
    const double distance = length(lens.position - lens.target);
    const Vec3d axis = (lens.position - lens.target) / distance;
    const double cosine = dot(photon.heading, axis);
    const auto in_plane_of = [&](Vec3d centre) {
        const Vec3d start = photon.position - centre;
        return start - photon.heading * (dot(start, axis) / cosine);
    };
    if (cosine <= 0 || length(in_plane_of(lens.position)) > lens.radius) {
        return 0;
    }
    const Vec3d right = normalize(cross(Vec3d{0, 1, 0}, axis));
    const Vec3d seen = in_plane_of(lens.target);
    if (2 * std::max(std::abs(dot(seen, right)), std::abs(dot(seen, cross(axis, right)))) >
        lens.field) {
        return 0;
    }
    return square(distance / (cosine * cosine * lens.radius * lens.field)) / half_turn;
}

}  // namespace

std::vector<Measured> trace_photons(const PhotonScene& scene, const std::vector<Lens>& lenses,
                                    int count) {
    PhotonWalker walker(scene);
    std::vector<RunningMean> means(lenses.size());
    for (int i = 0; i < count; ++i) {
        const std::optional<Photon> photon = walker.emit();
        for (std::size_t lens = 0; lens < lenses.size(); ++lens) {
            means[lens].add(photon ? walker.power() * response(lenses[lens], *photon) : 0);
        }
    }
    std::vector<Measured> results(means.size());
    std::ranges::transform(means, results.begin(), &RunningMean::result);
    return results;
}

}  // namespace pellucid::testing
