#pragma once

#include "integrators/connection/connection.h"
#include "integrators/path.h"
#include "integrators/techniques.h"
#include "integrators/walk/walk.h"

namespace pellucid {

/// Follows a pool of paths from a sensor, in rounds of intersect, shade and interior. One thread
/// uses it at a time.
class PathTracer {
public:
    PathTracer(const World& world, const Transport& techniques, Sensor& sensor);

    /// Follows every path that the sensor has. Returns how many were lost: those that leaked out
    /// of a body or came to something that is not finite.
    std::int64_t run();

private:
    struct Arrival {
        Path path;
        Hit hit;
    };

    // The stages, in path_tracer.cpp.
    void launch();
    void intersect();
    void shade();
    void walk();
    void send(Path& path);
    void start_walk(const Path& path, const Layers& layers);
    void send_straight(const Path& path, const WalkStart& start);
    void record(const Path& path, Rgb radiance);

    // What happens at a surface, in surface_events.cpp.
    void cross_boundary(Path& path, const Hit& hit);
    void meet_surface(Path& path, const Hit& hit);
    void light_fake(Path& path, const Hit& hit, const SurfacePoint& point);
    void enter_interior(Path& path, const Hit& hit, const SurfacePoint& point, const Side& side,
                        float eta);
    template <class Transmit>
    void meet_face(Path& path, const Crossing& crossing, Transmit transmit);
    void scatter_diffusely(Path& path, const SurfacePoint& point, const DiffuseLobe& lobe,
                           bool is_already_lit = false);

    /// In frost_events.cpp. Returns false, and does nothing, where the surface is bare.
    bool meet_frost(Path& path, const Hit& hit);

    // In shader_events.cpp.
    void run_shader(Path& path, const Hit& hit, const SurfaceShader& shader);
    /// Sends on the share that the surface lets by. Returns whether any of the path is left.
    bool split_by_opacity(Path& path, const Hit& hit, const Texture& opacity);
    void pass_through(Path& path, const Hit& hit, const SurfacePoint& point);

    /// Whether the path would carry light that the scene leaves out, if it met a surface.
    [[nodiscard]] bool is_unwanted_bounce(const Path& path) const {
        return techniques_.direct_only && path.enclosure.is_air() && path.source != Source::camera;
    }
    [[nodiscard]] bool connects() const {
        return techniques_.connect_lights && connector_.has_lights();
    }

    const World& world_;
    Transport techniques_;
    Sensor& sensor_;
    DirectLight direct_light_;
    Connector connector_;
    Walk walk_;

    std::vector<Path> flying_;
    std::vector<Arrival> arrived_;
    std::vector<Arrival> crossed_;  // Those that arrive while the others are being shaded.
    std::vector<Path> walking_;     // By the walk's id.
    std::vector<std::uint32_t> free_ids_;
    bool has_launched_all_ = false;
    std::int64_t lost_ = 0;
};

}  // namespace pellucid
