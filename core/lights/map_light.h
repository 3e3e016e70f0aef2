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
    /// Of a whole texel, at the rate that holds at one latitude.
    [[nodiscard]] float solid_angle(Vec2 at) const;
};

/// Some whole rows of a map. The others are black.
struct MapPart {
    Image rows;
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
    [[nodiscard]] std::optional<Outline> outline(Vec3 /*from*/) const override {
        return part_.outline;
    }
    [[nodiscard]] std::optional<Rgb> ambient() const override { return mean_; }
    [[nodiscard]] bool is_even() const override { return part_.is_even; }

private:
    [[nodiscard]] Emission at(Vec2 place, int x, int row) const;
    [[nodiscard]] float mean_over_texel(int x, int row) const;

    LatLong grid_;
    MapPart part_;
    Rgb mean_;
    Distribution rows_;
    std::vector<Distribution> columns_;
};

}  // namespace pellucid
