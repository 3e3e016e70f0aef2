#include "core/lights/types.h"

namespace pellucid {
namespace {

/// The directions that a spot light shines in.
struct Beam {
    Vec3 axis;
    float cos_outer = -1;
    float cos_inner = -1;

    [[nodiscard]] float strength(Vec3 direction) const {
        const float cosine = dot(axis, direction);
        if (cosine >= cos_inner) {
            return 1;
        }
        return cosine > cos_outer ? smoothstep(cos_outer, cos_inner, cosine) : 0.0F;
    }
};

/// A glowing ball, which may have no size. It is dark from within.
class BallLight final : public Light {
public:
    BallLight(const Placement& placement, Vec3d centre, double radius, Rgb intensity, Beam beam)
        : centre_(placement.point(centre)),
          radius_(placement.length(radius)),
          intensity_(intensity * square(placement.length(1))),
          beam_(beam) {}

    [[nodiscard]] LightSample sample(Vec3 from, Vec2 u) const override {
        const View view = view_from(from);
        const Vec3 to_light = view.disc.sample(u);
        return {to_light, distance_along(view, to_light), view.irradiance,
                1.0F / view.disc.solid_angle()};
    }

    [[nodiscard]] Emission emission(const Ray& ray) const override {
        const View view = view_from(ray.origin);
        if (view.disc.versine == 0 || !view.disc.contains(ray.direction) ||
            distance_along(view, ray.direction) > ray.reach) {
            return {};
        }
        return {view.irradiance / view.disc.solid_angle(), 1.0F / view.disc.solid_angle(),
                std::max(distance_along(view, ray.direction), 0.0F)};
    }

    [[nodiscard]] std::optional<Outline> outline(Vec3 from) const override {
        const View view = view_from(from);
        // Refraction can carry a beam to a point that lies outside it.
        const float outside_beam =
            0.02F * mean(intensity_) / std::max(square(view.distance), 1e-12F);
        return Outline{view.disc, std::max(mean(view.irradiance), outside_beam)};
    }

    [[nodiscard]] std::optional<Vec3> position() const override { return centre_; }

private:
    struct View {
        Cone disc{};
        float distance = 0;  // To the centre.
        Rgb irradiance{};    // Radiance times the disc's solid angle.
    };

    [[nodiscard]] View view_from(Vec3 from) const {
        const float distance = length(centre_ - from);
        if (distance <= radius_) {
            return {.distance = radius_};
        }
        const Cone disc = Cone::of_sine((centre_ - from) / distance, radius_ / distance);
        const float mean_cosine = 1.0F - disc.versine / 2.0F;
        return {disc, distance,
                intensity_ * (beam_.strength(-disc.axis) / (square(distance) * mean_cosine))};
    }

    [[nodiscard]] float distance_along(const View& view, Vec3 direction) const {
        const float miss = view.distance * length(cross(view.disc.axis, direction));
        return view.distance * dot(view.disc.axis, direction) -
               safe_sqrt(square(radius_) - square(miss));
    }

    Vec3 centre_;
    float radius_;
    Rgb intensity_;  // Irradiance at 1 mm.
    Beam beam_;
};

constexpr const char* intensity_text = "Irradiance at a distance of one scene unit.";
constexpr const char* radius_text = "Of the glowing ball.";

struct Point {
    Vec3d position;
    Rgb intensity{1.0F};
    double radius = 0;

    static Description<Point> describe() {
        return {.name = "point",
                .summary = "Shines equally in all directions.",
                .parameters = {
                    parameter("position", &Point::position, "Its centre.").required(),
                    parameter("intensity", &Point::intensity, intensity_text).range(0),
                    parameter("radius", &Point::radius, radius_text).range(0),
                }};
    }

    [[nodiscard]] Lights build(const Node& /*node*/, const Placement& placement) const {
        return {std::make_shared<BallLight>(placement, position, radius, intensity, Beam{})};
    }
};

struct Spot : AimedLamp {
    Rgb intensity{1.0F};
    double radius = 0;
    float angle = 45;
    float blend = 0.15F;

    static Description<Spot> describe() {
        return {.name = "spot",
                .summary = "A point light confined to a cone.",
                .parameters = {
                    parameter("intensity", &Spot::intensity, intensity_text).range(0),
                    parameter("radius", &Spot::radius, radius_text).range(0),
                    parameter("angle", &Spot::angle, "The cone's full width.")
                        .positive(180)
                        .unit("degrees"),
                    parameter("blend", &Spot::blend,
                              "The outer share of that angle, over which it fades.")
                        .range(0, 1),
                }};
    }

    [[nodiscard]] Lights build(const Node& node, const Placement& placement) const {
        const float outer = radians(angle) / 2;
        const Beam beam{to_float(axis(node)), std::cos(outer), std::cos(outer * (1 - blend))};
        return {std::make_shared<BallLight>(placement, position, radius, intensity, beam)};
    }
};

}  // namespace

void add_point_lights(LightCatalog& catalog) { catalog.add<Point>().add<Spot>(); }

}  // namespace pellucid
