#include "integrators/walk/walk.h"

#include "core/geometry/strata.h"
#include "core/sampling/warp.h"

namespace pellucid {
namespace {

/// A walk is weighed, and faces roulette, after this much absorption on average,
constexpr float absorption_per_stretch = 1.5F;
/// or after this many mean free paths, so that a float holds its tally well.
constexpr float longest_stretch = 1024;
/// Roulette lifts a walk that survives it to this throughput.
constexpr float least_throughput = 0.3F;
/// The chance of handing out a collision just under the surface.
constexpr float vertex_chance = 1.0F;

/// The least of the values in the channels that still carry light.
float least_live(Rgb values, Rgb throughput) {
    return min_channel(
        per_channel([](float v, float t) { return t > 0 ? v : infinity; }, values, throughput));
}

void set_clearing(Lanes& lanes, int lane, const Clearing& clearing) {
    lanes.set(Lanes::centre, lane, clearing.centre);
    lanes.at(Lanes::squared_radius, lane) = clearing.squared_radius;
    lanes.set(Lanes::up, lane, clearing.up);
    lanes.at(Lanes::ceiling, lane) = clearing.ceiling;
    lanes.at(Lanes::floor, lane) = clearing.floor;
    lanes.at(Lanes::dive, lane) = clearing.dive;
}

}  // namespace

Walk::Walk(const Geometry& geometry, const DistanceField* field)
    : geometry_(geometry), field_(field), lanes_(std::make_unique<Lanes>()) {}

void Walk::add(const WalkStart& start, Sampler& sampler) {
    if (start.id >= walkers_.size()) {
        walkers_.resize(start.id + 1);
    }
    const auto [flight, hero, credit] = sampler.draw<3>();
    walkers_[start.id] = {start, sampler.stream(), {hero, flight, credit}};
    waiting_.push_back(start.id);
    any_hands_out_ |= start.hands_out_vertices;
}

void Walk::step() {
    Lanes& lanes = *lanes_;
    while (lanes.count < Lanes::capacity && !waiting_.empty()) {
        id_in_lane_[lanes.count] = waiting_.back();
        lanes.count += admit(lanes.count, walkers_[waiting_.back()]) ? 1 : 0;
        waiting_.pop_back();
    }
    collide(lanes, any_hands_out_, flagged_);
    check_flagged(&Walk::check_collision);
    scatter(lanes, flagged_);
    check_flagged(&Walk::check_flight);
}

/// The last lane fills the gap that an ended walk leaves, so lanes are seen to from the top down.
template <class Check>
void Walk::check_flagged(Check check) {
    for (int i = flagged_.count - 1; i >= 0; --i) {
        const int lane = flagged_.lanes[i];
        if (!(this->*check)(lane, walkers_[id_in_lane_[lane]])) {
            const int last = --lanes_->count;
            lanes_->copy(last, lane);
            id_in_lane_[lane] = id_in_lane_[last];
        }
    }
}

bool Walk::admit(int lane, Walker& walker) {
    Lanes& lanes = *lanes_;
    for (int word = 0; word < 4; word += 2) {
        const std::uint64_t bits = walker.random.bits();
        lanes.random[word][lane] = static_cast<std::uint32_t>(bits);
        lanes.random[word + 1][lane] = static_cast<std::uint32_t>(bits >> 32U);
    }
    lanes.set(Lanes::position, lane, walker.ray.origin);
    lanes.set(Lanes::direction, lane, walker.ray.direction);
    const auto [hero, flight, credit] = walker.first_numbers;
    lanes.at(Lanes::credit, lane) = walker.hands_out_vertices ? credit : infinity;
    begin_stretch(lane, walker, hero);
    draw_flight(lane, walker, flight);
    return check_flight(lane, walker);
}

/// Picks a hero, and sets the lane to sample it in the walker's layer.
void Walk::begin_stretch(int lane, Walker& walker, float u) {
    Lanes& lanes = *lanes_;
    const Medium& medium = walker.medium();
    walker.hero = pick(walker.throughput, 3, u);
    const float mean_free_path = 1 / medium.sigma_s[walker.hero];
    const float sigma_a = sum(medium.sigma_a * walker.throughput) / sum(walker.throughput);
    const float top = walker.layers.top(walker.layer);
    const float bottom = walker.layers[walker.layer].bottom;
    walker.stratum = {walker.body, top, bottom, std::min(1 / max_channel(medium.sigma_s), bottom)};

    lanes.at(Lanes::mean_free_path, lane) = mean_free_path;
    lanes.at(Lanes::g, lane) = medium.g[walker.hero];
    lanes.at(Lanes::collisions, lane) = 0;
    lanes.at(Lanes::length, lane) = 0;
    lanes.at(Lanes::length_limit, lane) =
        std::min(absorption_per_stretch / sigma_a, longest_stretch * mean_free_path);
    for (int channel = 0; channel < 3; ++channel) {
        lanes.at(Lanes::channel_g + channel, lane) = medium.g[channel];
        lanes.at(Lanes::log_phase + channel, lane) = 0;
    }
    if (walker.hands_out_vertices) {
        const float above = least_live(walker.layers.optical_depth(top), walker.throughput);
        lanes.at(Lanes::chance, lane) = vertex_chance * std::exp(-above);
        lanes.at(Lanes::fade, lane) = least_live(medium.sigma_t(), walker.throughput);
    }
}

void Walk::draw_flight(int lane, const Walker& walker, float u) {
    const float sigma_s = walker.medium().sigma_s[walker.hero];
    const float across = 2 * length(geometry_.shape(walker.body).bounds().size());
    const float optical = -std::log(1 - u);
    lanes_->at(Lanes::flight, lane) = optical < across * sigma_s ? optical / sigma_s : across;
}

/// `mid_collision` means that the lane has collided but not yet turned.
Rgb Walk::throughput(int lane, const Walker& walker, bool mid_collision) const {
    const float collisions = lanes_->at(Lanes::collisions, lane);
    const Vec3 log_phase = lanes_->vector(Lanes::log_phase, lane);
    const float turns = collisions + (walker.was_weighed_mid_collision ? 1.0F : 0.0F) -
                        (mid_collision ? 1.0F : 0.0F);
    return weigh(walker.throughput, walker.hero, walker.medium(),
                 {collisions,
                  lanes_->at(Lanes::length, lane),
                  turns,
                  {log_phase.x, log_phase.y, log_phase.z}});
}

/// Folds the lane's tally into the walker.
void Walk::end_stretch(int lane, Walker& walker, bool mid_collision) {
    walker.throughput = throughput(lane, walker, mid_collision);
    walker.has_scattered |= lanes_->at(Lanes::collisions, lane) > 0;
    walker.distance_travelled += lanes_->at(Lanes::length, lane);
    walker.was_weighed_mid_collision = mid_collision;
}

bool Walk::end(const Walker& walker, WalkEnd::Fate fate) {
    ends.push_back({walker.id,
                    fate,
                    {},
                    {},
                    walker.throughput,
                    walker.has_scattered,
                    walker.distance_travelled});
    return false;
}

/// The surface that a flight meets, or ends too near to be sure which side of it that is.
std::optional<Hit> Walk::trace(const Ray& flight) const {
    const float rounding = (max_component(abs(flight.origin)) + flight.reach) * Shape::rounding;
    // The ray runs on far enough to find a surface that it approaches at a very shallow angle.
    std::optional<Hit> hit =
        geometry_.intersect({flight.origin, flight.direction, flight.reach + 512 * rounding});
    if (hit) {
        SurfacePoint point = geometry_.shape(hit->shape).face(hit->triangle);
        point.clearance += hit->distance * Shape::rounding;
        hit->distance = point.distance_in_medium(flight.direction, hit->distance);
    }
    return hit && hit->distance <= flight.reach ? hit : std::nullopt;
}

/// Sees a flight that may meet a surface, or leave its layer, to a collision or the walk's end.
bool Walk::check_flight(int lane, Walker& walker) {
    Lanes& lanes = *lanes_;
    while (true) {
        Ray flight{lanes.vector(Lanes::position, lane), lanes.vector(Lanes::direction, lane),
                   lanes.at(Lanes::flight, lane)};
        const Clearing clearing =
            field_ != nullptr ? field_->around(flight, walker.stratum) : Clearing{};
        if (clearing.lets_pass(flight)) {
            set_clearing(lanes, lane, clearing);
            return true;
        }

        const std::optional<Hit> hit = trace(flight);
        flight.reach = hit ? hit->distance : flight.reach;
        const std::optional<StratumExit> exit =
            walker.layers.size() > 1 ? leave_stratum(geometry_, flight, walker.stratum)
                                     : std::nullopt;
        if (!hit && !exit) {
            const Vec3 collision = flight.at(flight.reach);
            set_clearing(lanes, lane, clearing.is_within_ball(collision) ? clearing : Clearing{});
            return geometry_.shape(walker.body).bounds().contains(collision) ||
                   end(walker, WalkEnd::Fate::lost);
        }

        lanes.at(Lanes::length, lane) += exit ? exit->distance : flight.reach;
        end_stretch(lane, walker, false);
        if (is_black(walker.throughput)) {
            return end(walker, WalkEnd::Fate::absorbed);
        }
        if (!exit) {
            // To come into its own body, a walk must have leaked out of it.
            const bool leaked = hit->shape == walker.body && hit->from_outside;
            end(walker, leaked ? WalkEnd::Fate::lost : WalkEnd::Fate::surfaced);
            ends.back().hit = *hit;
            ends.back().direction = flight.direction;
            return false;
        }
        // Flights have no memory, so a new one can start at the interface.
        walker.layer += exit->step;
        lanes.set(Lanes::position, lane, flight.at(exit->distance));
        begin_stretch(lane, walker, walker.random.uniform());
        draw_flight(lane, walker, walker.random.uniform());
    }
}

bool Walk::check_collision(int lane, Walker& walker) {
    Lanes& lanes = *lanes_;
    if (walker.hands_out_vertices && lanes.at(Lanes::credit, lane) < 0) {
        lanes.at(Lanes::credit, lane) += 1;
        hand_out(lane, walker);
    }
    if (lanes.at(Lanes::length, lane) <= lanes.at(Lanes::length_limit, lane)) {
        return true;
    }
    end_stretch(lane, walker, true);
    if (const float survival = max_channel(walker.throughput) / least_throughput; survival < 1) {
        const float u = walker.random.uniform();
        if (u >= survival) {
            // A leak into absorbing "medium" would go unseen, so a few of the dead are audited.
            const bool leaked =
                walker.random.uniform() < 1.0F / 256 &&
                !geometry_.encloses(walker.body, lanes.vector(Lanes::position, lane));
            return end(walker, leaked ? WalkEnd::Fate::lost : WalkEnd::Fate::absorbed);
        }
        walker.throughput *= 1 / survival;
    }
    begin_stretch(lane, walker, walker.random.uniform());
    return true;
}

/// The lane knew only how deep the collision lies in its clearing. The field knows better, and
/// so thins the vertices further.
void Walk::hand_out(int lane, Walker& walker) {
    const Vec3 position = lanes_->vector(Lanes::position, lane);
    const Sounding sounding =
        field_ != nullptr ? field_->sound(position, walker.stratum) : Sounding{};
    const Rgb weight = throughput(lane, walker, true);
    const float deserved =
        vertex_chance * max_channel(weight * exp(-walker.layers.optical_depth(sounding.depth)));
    const float spent = lanes_->at(Lanes::spent, lane);
    if (walker.random.uniform() * spent < deserved) {
        vertices.push_back({walker.id, position, lanes_->vector(Lanes::direction, lane),
                            weight / std::min(spent, deserved), walker.layer, sounding.up});
    }
}

}  // namespace pellucid
