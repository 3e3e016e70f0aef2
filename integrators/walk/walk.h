#pragma once

#include "core/geometry/distance_field.h"
#include "core/geometry/strata.h"
#include "core/sampling/sampler.h"
#include "integrators/walk/lanes.h"
#include "integrators/walk/media.h"

namespace pellucid {

/// Guesses at where a walk will find light. They change its noise, but not its mean.
struct Guidance {
    Vec3 outward;            // The normal of the face behind it.
    float thickness = 0;     // mm from there to the far side.
    float light_behind = 1;  // On the two sides, in any unit.
    float light_beyond = 1;
};

/// How a walk is to pick the collisions that it hands out.
struct VertexHints {
    float chance = 0;             // For one just under the surface.
    float least_exit_cosine = 0;  // Shallower flights are reflected.
};

/// Where g is not 0, collisions that head for a light are favoured.
struct LightBeam {
    Vec3 to_light;  // From inside.
    float share = 0;
};
using LightBeams = std::array<LightBeam, Lanes::beam_count>;

struct WalkStart {
    std::uint32_t id = 0;
    Ray ray;
    Rgb throughput;
    float worth = 1;  // As for a path.
    std::uint32_t body = 0;
    const Layers* layers = nullptr;  // They must outlast the walk.
    int layer = 0;                   // The one that the ray starts in.
    std::optional<Guidance> guidance{};
    std::optional<VertexHints> hints{};  // Without them, it hands out no vertices.
    LightBeams beams{};
    /// The index of a smooth face with air beyond it, whose total reflections the walk may make.
    float mirror_ior = 1;
};

struct WalkEnd {
    enum class Fate { surfaced, absorbed, lost };

    std::uint32_t id = 0;
    Fate fate = Fate::absorbed;
    Hit hit{};  // The first surface of any shape that it met.
    Vec3 direction{};
    Rgb throughput{};
    float worth = 1;
    bool has_scattered = false;
    bool is_mirrored = false;      // Since it last scattered.
    float distance_travelled = 0;  // mm
};

/// A collision, from a random subset that favours those near a surface. Its weight makes up for
/// the ones left out, and has sigma_s in it but no phase function.
struct WalkVertex {
    std::uint32_t id = 0;
    Vec3 position;
    Vec3 direction;  // Of the flight that led here, unless scattering is even.
    Rgb weight;
    int layer = 0;
    Sounding surface;
    const Cell* cell = nullptr;  // One about it whose list can be used, if any.
};

/// Many random walks, advanced together.
///
/// Most flights stay inside a clearing of the distance field, and are made in SIMD lanes with no
/// ray and no exponential. Most of the others are tested against their cell's few triangles.
class Walk {
public:
    /// Without a field, every flight casts a ray.
    Walk(const Geometry& geometry, const DistanceField* field);

    void add(const WalkStart& start, Sampler& sampler);
    /// Takes each walk that has a lane to its next collision or its end.
    void step();

    [[nodiscard]] std::size_t under_way() const {
        return std::popcount(lanes_->live) + waiting_.size() - admitted_;
    }
    /// The surface that a flight meets, or ends too near to be sure which side of it that is.
    [[nodiscard]] std::optional<Hit> trace(const Ray& flight, std::uint32_t body) const;

    /// These grow until the caller clears them.
    std::vector<WalkEnd> ends;
    std::vector<WalkVertex> vertices;

private:
    struct Waiting {
        WalkStart start;
        std::array<float, 4>
            numbers;  // Stratified: for the technique, a flight, a turn and a flight.
        Random random;
    };

    /// What a lane's walk needs outside the inner loop.
    struct Walker {
        WalkWeight weight;
        const WalkMedium* medium = nullptr;
        const Cell* cell = nullptr;  // That its clearing is of.
        const Layers* layers = nullptr;
        Stratum stratum;
        Random random;
        std::uint32_t id = 0;
        int layer = 0;
        float worth = 1;
        float mirror_ior = 1;
        /// The climbs of the stretch's first flight, if that was not drawn in it.
        std::optional<Vec2> given_climbs;
        std::optional<VertexHints> hints;
        float distance_travelled = 0;
        bool has_scattered = false;
        /// A list and the BVH round differently, which matters where a free path is hardly longer.
        bool trusts_lists = false;
    };

    /// What a flight meets, and the cell that was asked.
    struct Passage {
        Ray flight;  // As far as any surface.
        const Cell& cell;
        Clearing clearing;
        bool stays;  // Whether that is the lane's own cell.
        std::optional<Hit> hit{};
        std::optional<StratumExit> exit{};
    };

    // In walk.cpp. Those that return a bool say whether the walk goes on.
    bool admit(int lane, const Waiting& waiting);
    bool check_flight(int lane, Walker& walker);
    bool check_collision(int lane, Walker& walker);
    bool end(const Walker& walker, WalkEnd::Fate fate);
    void enter_layer(int lane, Walker& walker, int layer, const std::optional<Guidance>& guidance,
                     Vec2 u);
    bool land(int lane, Walker& walker, const Passage& passage);
    bool mirror(int lane, Walker& walker, const Hit& hit);
    void begin_stretch(int lane);
    void end_stretch(int lane, Walker& walker, const WalkWeight& weight, float flown);
    void move_to_cell(int lane, Walker& walker, const Cell& cell, const Clearing& clearing);
    [[nodiscard]] Passage find_passage(int lane, const Walker& walker, bool is_flagged) const;
    [[nodiscard]] std::optional<Hit> meet_surface(const Ray& flight, const Walker& walker,
                                                  const Cell& cell, Clearing clearing) const;
    [[nodiscard]] WalkWeight weight_now(int lane, const Walker& walker,
                                        std::optional<float> flown) const;

    // In vertices.cpp.
    void add_vertex(const Walker& walker, const Ray& at, Rgb weight, const Cell& cell);
    void set_prices(int lane, const Walker& walker);
    void hand_out(int lane, Walker& walker);
    std::optional<WalkWeight> hand_out_on_exit(int lane, const Walker& walker, const Cell& cell,
                                               const Ray& flight, bool hits);
    [[nodiscard]] static float exit_slack(const Walker& walker, const Cell& cell);

    const Geometry& geometry_;
    const DistanceField* field_;
    std::unique_ptr<Lanes> lanes_;
    std::array<Walker, Lanes::capacity> walkers_;
    std::vector<Waiting> waiting_;
    std::size_t admitted_ = 0;  // Of those.
    WalkMedia media_;
    bool any_hands_out_ = false;
};

}  // namespace pellucid
