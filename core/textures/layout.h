#pragma once

#include "core/geometry/transform.h"
#include "core/textures/catalog.h"

namespace pellucid {

enum class Space { uv, object, world };

/// A number for each of three axes. One stands for all, and two leave the third at 1.
struct PerAxis {
    Vec3d values{1, 1, 1};

    PerAxis() = default;
    explicit PerAxis(double all) : values{all, all, all} {}
    explicit PerAxis(Vec3d each) : values(each) {}
};

PELLUCID_DECLARE_FORMAT(PerAxis, "1, 2 or 3 numbers");

/// The keys that place a pattern.
struct Placed {
    Space space = Space::uv;
    Transform transform;
    DataTexture warp;

    static std::vector<Parameter<Placed>> shared_parameters();
};

/// Takes sites to a pattern's own coordinates. UV is the plane z = 0.
class Layout {
public:
    Layout(const Placed& placed, const PerAxis& frequency);

    [[nodiscard]] Vec3d point(const Site& site, const Footprint& blur) const;
    /// How wide a blur is along each of the pattern's axes.
    [[nodiscard]] Vec3 width(const Footprint& blur) const;
    /// The grain of a pattern that is resolved by these steps along its own axes.
    [[nodiscard]] Footprint grain(Vec3 steps, const Host* host) const;

private:
    Space space_;
    Transform to_pattern_;
    Texture warp_;
};

/// A pattern from `value(point, width)`, which is resolved by steps of `step`. All three are in the
/// layout's coordinates.
template <class Value>
PatternPointer laid_out(Layout layout, float step, Value value) {
    class Procedural final : public Pattern {
    public:
        Procedural(Layout layout, float step, Value value)
            : layout_(std::move(layout)), step_(step), value_(std::move(value)) {}

        [[nodiscard]] Rgb at(const Site& site, const Footprint& blur) const override {
            return Rgb{value_(layout_.point(site, blur), max_component(layout_.width(blur)))};
        }
        [[nodiscard]] Footprint grain(const Host* host) const override {
            return layout_.grain({step_, step_, step_}, host);
        }

    private:
        Layout layout_;
        float step_;
        Value value_;
    };
    return std::make_shared<Procedural>(std::move(layout), step, std::move(value));
}

/// How much is left of a wave under a blur that is `width` of its wavelength. None is left of one
/// that samples so far apart could not hold.
inline float left_of_wave(float width) { return 1 - smoothstep(0.125F, 0.5F, width); }

/// Differences over this share of a wavelength miss a wave's slope by 0.04%.
constexpr float grains_per_wave = 64;

}  // namespace pellucid
