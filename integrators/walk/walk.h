#pragma once

#include "core/geometry/distance_field.h"
#include "core/sampling/sampler.h"
#include "integrators/walk/lanes.h"
#include "integrators/walk/weight.h"

namespace pellucid {

struct WalkStart {
    std::uint32_t id = 0;  // Small, and not shared with any walk under way.
    Ray ray;
    Rgb throughput;
    std::uint32_t body = 0;
    Layers layers;
    int layer = 0;                  // The one that the ray starts in.
    std::optional<Vec3> outward{};  // The normal of a surface behind it, to be guided back to.
    bool hands_out_vertices = false;
};

struct WalkEnd {
    enum class Fate { surfaced, absorbed, lost };

    std::uint32_t id = 0;
    Fate fate = Fate::absorbed;
    Hit hit{};  // The first surface of any shape that it met.
    Vec3 direction{};
    Rgb throughput{};
    bool has_scattered = false;
    float distance_travelled = 0;  // mm
};

/// A collision, from a random subset that favours those near a surface. Its weight makes up for
/// the ones left out, and has sigma_s in it but no phase function.
struct WalkVertex {
    std::uint32_t id = 0;
    Vec3 position;
    Vec3 direction;  // Of the flight that led here.
    Rgb weight;
    int layer = 0;
    Sounding surface;
};

/// Many random walks, advanced together.
///
/// Most flights stay inside a clearing of the distance field, and are made in SIMD lanes with no
/// ray and no exponential. The few that may not are seen to one by one.
class Walk {
public:
    /// Without a field, every flight casts a ray.
    Walk(const Geometry& geometry, const DistanceField* field);

    void add(const WalkStart& start, Sampler& sampler);
    /// Takes each walk that has a lane to its next collision or its end.
    void step();

    [[nodiscard]] std::size_t under_way() const { return lanes_->count + waiting_.size(); }
    [[nodiscard]] const WalkStart& start_of(std::uint32_t id) const { return walkers_[id].start; }
    /// The surface that a flight meets, or ends too near to be sure which side of it that is.
    [[nodiscard]] std::optional<Hit> trace(const Ray& flight, std::uint32_t body) const;

    /// These grow until the caller clears them.
    std::vector<WalkEnd> ends;
    std::vector<WalkVertex> vertices;

private:
    /// What a walk needs outside the inner loop.
    struct Walker {
        WalkStart start;
        Random random;
        std::array<float, 3> first_numbers{};  // Stratified: for the flight, technique and credit.
        WalkWeight weight;
        int layer = 0;
        WalkMedium medium;
        Stratum stratum;
        /// The cosine with `outward` of the stretch's first flight, if that was not drawn in it.
        std::optional<float> given_cosine;
        bool has_scattered = false;
        float distance_travelled = 0;
    };

    // Those that return a bool say whether the walk goes on.
    bool admit(int lane, Walker& walker);
    bool check_flight(int lane, Walker& walker);
    bool check_collision(int lane, Walker& walker);
    bool end(const Walker& walker, WalkEnd::Fate fate);
    void enter_layer(int lane, Walker& walker, int layer, Vec2 u);
    void begin_stretch(int lane, Walker& walker, float u);
    void end_stretch(int lane, Walker& walker, bool at_collision);
    void hand_out(int lane, Walker& walker);
    [[nodiscard]] bool is_worth_guiding(const Walker& walker) const;
    [[nodiscard]] bool may_meet_surface(const Ray& flight, const Stratum& stratum,
                                        Clearing clearing) const;
    [[nodiscard]] WalkWeight weight_now(int lane, const Walker& walker, bool at_collision) const;
    template <class Check>
    void check_flagged(Check check);

    const Geometry& geometry_;
    const DistanceField* field_;
    std::unique_ptr<Lanes> lanes_;
    Flagged flagged_;
    std::array<std::uint32_t, Lanes::capacity> id_in_lane_{};
    std::vector<Walker> walkers_;  // By id.
    std::vector<std::uint32_t> waiting_;
    bool any_hands_out_ = false;
};

}  // namespace pellucid
