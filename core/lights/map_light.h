#pragma once

#include "core/image/image.h"
#include "core/lights/light.h"
#include "core/sampling/distribution.h"

namespace pellucid {

/// Places in a latitude-longitude map, from (0, 0) at its top left to (1, 1), as directions.
struct LatLong {
    int width = 0;
    int height = 0;
    float turn = 0;  // About +Y, as a share of a full turn.

    [[nodiscard]] Vec3 direction(Vec2 at) const;
    [[nodiscard]] Vec2 place(Vec3 direction) const;
    [[nodiscard]] Vec2 place_in_texel(int x, int y, Vec2 within = {0.5F, 0.5F}) const {
        return {(static_cast<float>(x) + within.x) / static_cast<float>(width),
                (static_cast<float>(y) + within.y) / static_cast<float>(height)};
    }
    /// Of a whole texel, at the rate that holds in one direction.
    [[nodiscard]] float solid_angle(Vec3 towards) const;
    [[nodiscard]] float solid_angle_in_row(int y) const {
        return solid_angle(direction(place_in_texel(0, y)));
    }
};

/// A window of a map, which may run over its right edge. The rest is black.
struct MapPart {
    Image texels;
    int left = 0;
    int top = 0;
    Cone bounds{};  // Holds all of its light.
    std::optional<Outline> outline{};
    bool is_even = false;
};

/// A part of an environment map, sampled in proportion to its brightness.
class MapLight final : public Light {
public:
    MapLight(const LatLong& grid, MapPart part);

    [[nodiscard]] LightSample sample(Vec3 from, Vec2 u) const override;
    [[nodiscard]] Emission emission(const Ray& ray) const override;
    void emissions(std::span<const Ray> rays, std::span<Emission> seen) const override;
    [[nodiscard]] std::optional<Outline> outline(Vec3 /*from*/) const override {
        return part_.outline;
    }
    [[nodiscard]] std::optional<Rgb> ambient() const override { return mean_; }
    [[nodiscard]] bool is_behind(Vec3 normal) const override {
        return dot(normal, part_.bounds.axis) < lowest_cosine_;
    }
    [[nodiscard]] bool is_even() const override { return part_.is_even; }

private:
    /// A place in the part.
    struct Spot {
        int x = 0;
        int row = 0;
        Vec2 within;  // The texel, from (0, 0) to (1, 1).
    };

    [[nodiscard]] std::optional<Spot> spot_seen_by(const Ray& ray) const;
    [[nodiscard]] Emission emission_at(const std::optional<Spot>& spot, Vec3 direction) const;
    /// The row that is interpolated with a spot's own.
    [[nodiscard]] int row_beside(const Spot& spot) const;
    [[nodiscard]] Rgb radiance_at(const Spot& spot) const;
    [[nodiscard]] float density_at(const Spot& spot, Vec3 direction) const;
    [[nodiscard]] float mean_over_texel(int x, int row) const;

    LatLong grid_;
    MapPart part_;
    float lowest_cosine_;  // Between its axis and the normal of a plane that it still lights.
    Rgb mean_;
    Distribution rows_;
    std::vector<Distribution> columns_;
};

}  // namespace pellucid
