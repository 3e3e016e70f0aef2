#pragma once

#include "integrators/direct_light.h"

namespace pellucid {

class Film;

/// What last scattered a path diffusely, which decides how it may count small lights.
enum class Source : std::uint8_t {
    camera,     // Nothing has: it sees lights as they are.
    surface,    // Something from which no connection was made.
    connected,  // A point inside a body, with only refractions since: its connection counts them.
    remainder,  // The same, but the path has since been mirrored or has got out.
};

/// The cone that a sharp face uses for a path from such a source.
inline Widening widening_for(Source source, bool is_way_out) {
    switch (source) {
        case Source::camera:
            return {};
        case Source::surface:
            return Widening::for_size_zero();
        case Source::connected:
            return is_way_out ? Widening::after_connection() : Widening::for_remainder();
        default:
            return Widening::for_remainder();
    }
}

inline Source source_after(Source source, const Interaction& interaction,
                           bool refracts_within_bodies) {
    if (source == Source::camera && !interaction.is_smooth()) {
        return Source::surface;
    }
    return source == Source::connected && !refracts_within_bodies ? Source::remainder : source;
}

struct AirFace {
    Vec3 outward;
    std::uint32_t shape = 0;
    std::uint32_t triangle = 0;
};

/// A path from the camera, as far as it has got.
struct Path {
    Ray ray;
    /// Leaves out the eta^2 of refraction, which cancels along a path, bar that at the camera.
    Rgb throughput{1.0F};
    /// Roulette judges it by its throughput times this: it is one of several that share a sample,
    /// or is on its way to a brighter place.
    float worth = 1;
    Sampler sampler;
    Enclosure enclosure;
    Counted counted;
    std::optional<AirFace> to_air;  // The face that the ray leaves, if air lies behind it.
    float resume_at = 0;            // mm along the ray, if it has been followed that far already.
    std::uint32_t target = 0;       // What the sensor knows it by.
    std::uint32_t bounces = 0;
    Source source = Source::camera;
    bool must_scatter = false;  // In the body ahead: what would not has been sent on already.
    bool has_entered = false;   // Whether it has been beneath any boundary.
};

/// Where paths start, and where the light that they find goes.
class Sensor {
public:
    virtual ~Sensor() = default;

    /// Sets the ray, sampler, enclosure and target of the next path, if there is one.
    virtual bool launch(Path& path) = 0;
    virtual void record(std::uint32_t target, Rgb radiance) = 0;
    /// For light that needed no shadow ray, so that the path is still to hand.
    virtual void record_seen(const Path& path, Rgb radiance) { record(path.target, radiance); }
    /// Where a screen-space fake's light is kept for its filter, if it is, when a path's first ray
    /// has come to it.
    virtual Film* screen_buffer(const Path& /*path*/, std::uint32_t /*material*/) {
        return nullptr;
    }
    /// Whether it only wants to know how noisy its targets are, and how much work they take.
    [[nodiscard]] virtual bool is_pilot() const { return false; }
    /// For a pilot. The unit is about the time that a ray and its refraction take.
    virtual void note_effort(std::uint32_t /*target*/, float /*effort*/) {}
};

}  // namespace pellucid
