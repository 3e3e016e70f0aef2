#pragma once

#include "integrators/connection/connection.h"
#include "integrators/fake_queue.h"
#include "integrators/light_guess.h"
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

        Arrival(const Path& arriving, const Hit& at) : path(arriving), hit(at) {}
    };

    /// What a material's volume is like, worked out once.
    struct Interior {
        Layers layers;  // Typical ones, if they vary.
        bool varies = false;
        bool scatters = false;
        bool is_clear = false;         // A volume that does not scatter.
        bool parts_channels = false;   // Whether each channel takes a walk of its own.
        std::uint32_t split_bits = 0;  // 2^this walks share a camera ray.
        // As a walk takes them.
        std::optional<VertexHints> hints;
        float mirror_ior = 1;
    };
    /// A path whose walk is under way.
    struct Walking {
        Path path;
        const Layers* layers = nullptr;
        Layers own_layers;  // Where they vary.
    };

    // The stages, in path_tracer.cpp.
    void launch();
    void intersect(std::vector<Path>& paths, bool side_by_side);
    void fly(std::span<Path> paths, bool side_by_side);
    void absorb(Path& path) const;
    void shade();
    void record(std::span<const ShadowQueue::Entry> settled);
    void send(Path& path);
    void record(const Path& path, Rgb radiance);

    // What happens in a medium, in walk_events.cpp.
    [[nodiscard]] Interior describe_interior(const Material& material) const;
    void enter_medium(const Path& path);
    void start_walk(const Path& path, const Interior& interior);
    /// Sends on the share that a shadow ray would get. Returns whether any of the path is left.
    bool split_at_bare_body(Path& path, const Hit& hit);
    void send_straight(const Path& path, const WalkStart& start);
    void walk();
    void connect(const WalkVertex& vertex);
    void finish_walk(const WalkEnd& end);

    // What happens at a surface, in surface_events.cpp.
    void cross_boundary(Path& path, const Hit& hit);
    void meet_surface(Path& path, const Hit& hit);
    void light_fake(Path& path, const Hit& hit, const SurfacePoint& point);
    void enter_interior(Path& path, const Hit& hit, const SurfacePoint& point, const Side& side,
                        float eta);
    template <class GoOn>
    void split(Path& path, GoOn go_on);
    [[nodiscard]] bool takes_both(const Path& path, const Hit& hit,
                                  const Interaction& interaction) const;
    template <class Transmit>
    void meet_face(Path& path, const Hit& hit, const Crossing& crossing, Transmit transmit);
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
    /// For a path that is not in air.
    [[nodiscard]] const Interior& interior_of(const Path& path) const {
        return interiors_[world_.geometry().shape(path.enclosure.innermost().body).material];
    }
    /// Whether a hit is on a volume that does not scatter.
    [[nodiscard]] bool is_clear(const Hit& hit) const {
        return interiors_[world_.geometry().shape(hit.shape).material].is_clear;
    }
    [[nodiscard]] bool connects() const {
        return techniques_.connect_lights && connector_.has_lights();
    }

    const World& world_;
    Transport techniques_;
    Sensor& sensor_;
    bool is_pilot_;
    ShadowQueue shadows_;
    FakeQueue fakes_;
    DirectLight direct_light_;
    LightGuess light_guess_;
    Connector connector_;
    Walk walk_;

    std::vector<Interior> interiors_;  // By material.

    std::vector<Path> viewing_;  // In flight, with rays that are still much like their neighbours'.
    std::vector<Path> flying_;
    std::vector<Arrival> arrived_;
    std::vector<Arrival> crossed_;  // Those that arrive while the others are being shaded.
    std::vector<std::unique_ptr<Walking>> walking_;  // By the walk's id.
    std::vector<std::uint32_t> free_ids_;
    bool has_launched_all_ = false;
    std::int64_t lost_ = 0;
};

}  // namespace pellucid
