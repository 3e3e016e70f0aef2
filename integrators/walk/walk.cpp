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
/// The share of walks that are guided, where the body is this many diffusion lengths thick.
constexpr float guided_share = 0.5F;
constexpr float least_guided_thickness = 2;
/// The chance of handing out a collision just under the surface.
constexpr float vertex_chance = 0.4F;
/// That chance follows its weight, up to this.
constexpr float heaviest_vertex = 2;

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
    Walker& walker = walkers_[start.id];
    walker.start = start;
    walker.first_numbers = sampler.draw<3>();
    walker.random = sampler.stream();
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
    const WalkStart& start = walker.start;
    const auto [flight, technique, credit] = walker.first_numbers;
    lanes.set(Lanes::position, lane, start.ray.origin);
    lanes.set(Lanes::direction, lane, start.ray.direction);
    lanes.set(Lanes::outward, lane, start.outward.value_or(Vec3{}));
    lanes.at(Lanes::credit, lane) = start.hands_out_vertices ? credit : infinity;
    walker.weight = {start.throughput};
    walker.has_scattered = false;
    walker.distance_travelled = 0;
    enter_layer(lane, walker, start.layer, {flight, technique});
    return check_flight(lane, walker);
}

/// Guiding assumes a half-space. In a thin part, light from the far side would pay for it.
bool Walk::is_worth_guiding(const Walker& walker) const {
    const WalkStart& start = walker.start;
    const float decay =
        least_live(walker.medium.pull * walker.medium.guided_rate, start.throughput);  // 1/mm
    return start.outward && start.layers.size() == 1 && decay > 0 &&
           !geometry_.bvh().occluded(
               {start.ray.origin, -*start.outward, least_guided_thickness / decay});
}

/// Draws a first flight in a layer, along the lane's direction.
void Walk::enter_layer(int lane, Walker& walker, int layer, Vec2 u) {
    Lanes& lanes = *lanes_;
    const Layers& layers = walker.start.layers;
    const auto& [medium, bottom] = layers[layer];
    if (medium != walker.medium) {  // The last walk with this id mostly had the same.
        walker.medium = WalkMedium(medium);
    }
    walker.layer = layer;
    walker.stratum = {walker.start.body, layers.top(layer), bottom,
                      std::min(1 / max_channel(medium.sigma_s), bottom)};
    walker.weight.guided_share = is_worth_guiding(walker) ? guided_share : 0;
    begin_stretch(lane, walker, u.y);

    const float cosine =
        dot(lanes.vector(Lanes::direction, lane), lanes.vector(Lanes::outward, lane));
    const float mean_free_path =
        lanes.at(Lanes::mean_free_path, lane) / (1 - lanes.at(Lanes::pull, lane) * cosine);
    const Vec3 size = geometry_.shape(walker.start.body).bounds().size();
    walker.given_cosine = cosine;
    // A clear channel's flight is infinite or NaN, and only has to cross the body.
    lanes.at(Lanes::flight, lane) =
        std::min(2 * (size.x + size.y + size.z), -std::log(1 - u.x) * mean_free_path);
}

/// Picks a technique, and sets the lane to sample by it.
void Walk::begin_stretch(int lane, Walker& walker, float u) {
    Lanes& lanes = *lanes_;
    const WalkMedium& medium = walker.medium;
    const auto [throughput, share] = walker.weight;
    const bool is_guided = pick(std::array{share, 1 - share}, 2, u) == 0;
    const int hero = pick(throughput, 3, u);
    const float pull = is_guided ? medium.pull[hero] : 0;
    const float mean_free_path = 1 / (is_guided ? medium.guided_rate : medium.sigma_s)[hero];
    const float sigma_a = sum(medium.sigma_a * throughput) / sum(throughput);

    lanes.at(Lanes::mean_free_path, lane) = mean_free_path;
    lanes.at(Lanes::g, lane) = medium.g[hero];
    lanes.at(Lanes::pull, lane) = pull;
    lanes.at(Lanes::log_pull, lane) = is_guided ? std::log((1 - pull) / (1 + pull)) : 0;
    lanes.at(Lanes::collisions, lane) = 0;
    lanes.at(Lanes::length, lane) = 0;
    lanes.at(Lanes::rise, lane) = 0;
    lanes.at(Lanes::length_limit, lane) =
        std::min(absorption_per_stretch / sigma_a, longest_stretch / max_channel(medium.sigma_s));
    for (int channel = 0; channel < 3; ++channel) {
        lanes.at(Lanes::channel_g + channel, lane) = medium.g[channel];
        lanes.at(Lanes::log_phase + channel, lane) = 0;
    }
    if (walker.start.hands_out_vertices) {
        const float above =
            least_live(walker.start.layers.optical_depth(walker.stratum.top), throughput);
        lanes.at(Lanes::chance, lane) = vertex_chance * std::exp(-above);
        lanes.at(Lanes::fade, lane) = least_live(medium.sigma_t(), throughput);
    }
}

/// The lane is either `at_collision` and yet to turn, or has been stopped in mid-flight.
WalkWeight Walk::weight_now(int lane, const Walker& walker, bool at_collision) const {
    Lanes& lanes = *lanes_;
    const Vec3 log_phase = lanes.vector(Lanes::log_phase, lane);
    Tally tally{.collisions = lanes.at(Lanes::collisions, lane),
                .length = lanes.at(Lanes::length, lane),
                .rise = lanes.at(Lanes::rise, lane),
                .log_phase = {log_phase.x, log_phase.y, log_phase.z}};
    tally.turns =
        tally.collisions + (at_collision ? 0.0F : 1.0F) - (walker.given_cosine ? 1.0F : 0.0F);
    if (walker.given_cosine && tally.collisions > 0) {
        tally.given_cosine = *walker.given_cosine;
    }
    if (!at_collision && tally.turns > 0) {
        tally.open_cosine =
            dot(lanes.vector(Lanes::direction, lane), lanes.vector(Lanes::outward, lane));
    }
    return weigh(walker.weight, walker.medium, tally);
}

/// Folds the lane's tally into the walker.
void Walk::end_stretch(int lane, Walker& walker, bool at_collision) {
    walker.weight = weight_now(lane, walker, at_collision);
    walker.has_scattered |= lanes_->at(Lanes::collisions, lane) > 0;
    walker.distance_travelled += lanes_->at(Lanes::length, lane);
    walker.given_cosine.reset();
}

bool Walk::end(const Walker& walker, WalkEnd::Fate fate) {
    ends.push_back({walker.start.id,
                    fate,
                    {},
                    {},
                    walker.weight.throughput,
                    walker.has_scattered,
                    walker.distance_travelled});
    return false;
}

std::optional<Hit> Walk::trace(const Ray& flight, std::uint32_t body) const {
    const float rounding = geometry_.shape(body).rounding_error();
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

/// For a flight that its clearing does not let pass, perhaps only because of a layer's bounds.
bool Walk::may_meet_surface(const Ray& flight, const Stratum& stratum, Clearing clearing) const {
    if (stratum.bottom == infinity) {  // Any layer above comes before the body's own surface.
        return stratum.top < 16 * geometry_.shape(stratum.body).rounding_error() ||
               geometry_.has_neighbours(stratum.body);
    }
    clearing.floor = -infinity;
    return !clearing.lets_pass(flight);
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

        const std::optional<Hit> hit = may_meet_surface(flight, walker.stratum, clearing)
                                           ? trace(flight, walker.start.body)
                                           : std::nullopt;
        flight.reach = hit ? hit->distance : flight.reach;
        const std::optional<StratumExit> exit =
            walker.start.layers.size() > 1 ? leave_stratum(geometry_, flight, walker.stratum)
                                           : std::nullopt;
        if (!hit && !exit) {
            const Vec3 collision = flight.at(flight.reach);
            set_clearing(lanes, lane, clearing.is_within_ball(collision) ? clearing : Clearing{});
            return geometry_.shape(walker.start.body).bounds().contains(collision) ||
                   end(walker, WalkEnd::Fate::lost);
        }

        const float flown = exit ? exit->distance : flight.reach;
        lanes.at(Lanes::length, lane) += flown;
        lanes.at(Lanes::rise, lane) +=
            flown * dot(flight.direction, lanes.vector(Lanes::outward, lane));
        end_stretch(lane, walker, false);
        if (is_black(walker.weight.throughput)) {
            return end(walker, WalkEnd::Fate::absorbed);
        }
        if (!exit) {
            end(walker, WalkEnd::Fate::surfaced);
            ends.back().hit = *hit;
            ends.back().direction = flight.direction;
            return false;
        }
        // Flights have no memory, so a new one can start at the interface.
        lanes.set(Lanes::position, lane, flight.at(flown));
        enter_layer(lane, walker, walker.layer + exit->step, walker.random.uniform2());
    }
}

bool Walk::check_collision(int lane, Walker& walker) {
    Lanes& lanes = *lanes_;
    if (walker.start.hands_out_vertices && lanes.at(Lanes::credit, lane) < 0) {
        lanes.at(Lanes::credit, lane) += 1;
        hand_out(lane, walker);
    }
    if (lanes.at(Lanes::length, lane) <= lanes.at(Lanes::length_limit, lane)) {
        return true;
    }
    end_stretch(lane, walker, true);
    if (const float survival = max_channel(walker.weight.throughput) / least_throughput;
        survival < 1) {
        const float u = walker.random.uniform();
        if (u >= survival) {
            // A leak into absorbing "medium" would go unseen, so a few of the dead are audited.
            const bool leaked =
                walker.random.uniform() < 1.0F / 256 &&
                !geometry_.encloses(walker.start.body, lanes.vector(Lanes::position, lane));
            return end(walker, leaked ? WalkEnd::Fate::lost : WalkEnd::Fate::absorbed);
        }
        walker.weight.throughput *= 1 / survival;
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
    const float spent = lanes_->at(Lanes::spent, lane);
    const float hurdle = walker.random.uniform() * spent;
    const Rgb chance = exp(-walker.start.layers.optical_depth(sounding.depth)) * vertex_chance;
    // Most fail on depth alone, and need not be weighed.
    const float shallowness = max_channel(chance);
    if (hurdle >= shallowness * heaviest_vertex) {
        return;
    }
    const Rgb weight = weight_now(lane, walker, true).throughput;
    const float deserved = std::min(max_channel(weight * chance), shallowness * heaviest_vertex);
    if (hurdle < deserved) {
        vertices.push_back({walker.start.id, position, lanes_->vector(Lanes::direction, lane),
                            weight / std::min(spent, deserved), walker.layer, sounding});
    }
}

}  // namespace pellucid
