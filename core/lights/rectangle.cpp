#include "core/lights/types.h"

namespace pellucid {
namespace {

class RectangleLight final : public Light {
public:
    RectangleLight(Vec3 centre, Vec3 width, Vec3 height, Rgb radiance)
        : centre_(centre),
          width_(width),
          height_(height),
          normal_(cross(normalize(width), normalize(height))),
          area_(length(width) * length(height)),
          radiance_(radiance) {}

    [[nodiscard]] LightSample sample(Vec3 from, Vec2 u) const override {
        const Vec3 offset = centre_ - from + width_ * (u.x - 0.5F) + height_ * (u.y - 0.5F);
        if (dot(offset, normal_) >= 0) {
            return {};
        }
        const float distance = length(offset);
        const float density = density_of(offset / distance, distance);
        return {offset / distance, distance * short_of_the_lamp, radiance_ / density, density};
    }

    [[nodiscard]] Emission emission(const Ray& ray) const override {
        const float approach = -dot(ray.direction, normal_);
        const float distance = dot(ray.origin - centre_, normal_) / approach;
        if (approach <= 0 || distance <= 0 || distance * short_of_the_lamp > ray.reach) {
            return {};
        }
        const Vec3 offset = ray.at(distance) - centre_;
        const auto within = [&](Vec3 side) {
            return std::abs(dot(offset, side)) <= squared_length(side) / 2;
        };
        return within(width_) && within(height_)
                   ? Emission{radiance_, density_of(ray.direction, distance),
                              distance * short_of_the_lamp}
                   : Emission{};
    }

    [[nodiscard]] std::optional<Outline> outline(Vec3 from) const override {
        const Vec3 axis = normalize_or(centre_ - from, -normal_);
        const float radius = length(width_ + height_) / 2;
        const float slant = std::sqrt(squared_length(centre_ - from) + square(radius));
        const float facing = std::max(-dot(axis, normal_), 0.02F);
        return Outline{Cone::of_sine(axis, radius / slant),
                       mean(radiance_) * area_ * facing / square(slant)};
    }

    [[nodiscard]] std::optional<Vec3> position() const override { return centre_; }

private:
    /// A lamp that lies flush with a wall is in front of it.
    static constexpr float short_of_the_lamp = 0.9999F;

    [[nodiscard]] float density_of(Vec3 to_light, float distance) const {
        return square(distance) / (area_ * std::abs(dot(to_light, normal_)));
    }

    Vec3 centre_;
    Vec3 width_;
    Vec3 height_;
    Vec3 normal_;
    float area_;
    Rgb radiance_;
};

struct Rectangle : AimedLamp {
    Vec2 size;
    Rgb radiance{1.0F};
    std::optional<Direction> up;

    static Description<Rectangle> describe() {
        using S = Rectangle;
        return {
            .name = "rectangle",
            .summary = "A panel that glows on one side.",
            .parameters = {
                parameter("size", &S::size, "Width and height.").positive().required(),
                parameter("radiance", &S::radiance, "The same all over it.").range(0),
                parameter("up", &S::up, "Along its height. Default: Y, or Z if it shines along Y."),
            }};
    }

    [[nodiscard]] Lights build(const Node& node, const Placement& placement) const {
        const Vec3d normal = axis(node);
        const Vec3d usual_up = std::abs(normal.y) > 0.999999 ? Vec3d{0, 0, 1} : Vec3d{0, 1, 0};
        const Vec3d across = cross(up ? up->unit : usual_up, normal);
        if (length(across) < 1e-6) {
            node["up"].fail("the light shines along \"up\"; give a direction across the beam");
        }
        const Vec3d right = normalize(across);
        return {std::make_shared<RectangleLight>(
            placement.point(position), to_float(right) * placement.length(size.x),
            to_float(cross(normal, right)) * placement.length(size.y), radiance)};
    }
};

}  // namespace

void add_rectangle_light(LightCatalog& catalog) { catalog.add<Rectangle>(); }

}  // namespace pellucid
