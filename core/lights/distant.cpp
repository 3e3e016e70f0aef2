#include "core/lights/types.h"

namespace pellucid {
namespace {

class DistantLight final : public Light {
public:
    DistantLight(Cone disc, Rgb irradiance) : disc_(disc), irradiance_(irradiance) {}

    [[nodiscard]] LightSample sample(Vec3 /*from*/, Vec2 u) const override {
        return {disc_.sample(u), infinity, irradiance_ / mean_cosine(), 1.0F / disc_.solid_angle()};
    }

    [[nodiscard]] Emission emission(const Ray& ray) const override {
        if (ray.reach < infinity || disc_.versine == 0 || !disc_.contains(ray.direction)) {
            return {};
        }
        return {irradiance_ / (mean_cosine() * disc_.solid_angle()), 1.0F / disc_.solid_angle()};
    }

    [[nodiscard]] std::optional<Outline> outline(Vec3 /*from*/) const override {
        return Outline{disc_, mean(irradiance_)};
    }

private:
    [[nodiscard]] float mean_cosine() const { return 1.0F - disc_.versine / 2.0F; }

    Cone disc_;
    Rgb irradiance_;
};

struct Distant {
    Direction direction;
    Rgb irradiance{1.0F};
    float angle = 0.53F;

    static Description<Distant> describe() {
        return {
            .name = "distant",
            .summary = "A disc at infinity, such as the sun.",
            .parameters = {
                parameter("direction", &Distant::direction, "The way the light travels.")
                    .required(),
                parameter("irradiance", &Distant::irradiance, "On a plane facing it.").range(0),
                parameter("angle", &Distant::angle, "Its diameter.").range(0, 180).unit("degrees"),
            }};
    }

    [[nodiscard]] Lights build(const Node& /*node*/, const Placement& /*placement*/) const {
        return {std::make_shared<DistantLight>(
            Cone::of_angle(to_float(-direction.unit), radians(angle) / 2), irradiance)};
    }
};

}  // namespace

void add_distant_light(LightCatalog& catalog) { catalog.add<Distant>(); }

}  // namespace pellucid
