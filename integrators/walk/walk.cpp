#include "integrators/walk/walk.h"

#include "materials/optics/lobe.h"

namespace pellucid {
namespace {

/// A walk is weighed, and faces roulette, after this much absorption on average,
constexpr float absorption_per_stretch = 1.5F;
constexpr float absorption_per_guided_stretch = 3;
/// or after this many mean free paths, so that a float holds its tally well.
constexpr float longest_stretch = 1024;
/// Roulette lifts a walk that survives it to this throughput.
constexpr float least_throughput = 0.15F;
/// In case the guesses are wrong, each way is guided to as if it had this share of the other's
/// light. A weight is then at most 1 / (2 sqrt(share)) times what it should be.
constexpr float least_back_share = 0.05F;
constexpr float least_onward_share = 0.015F;
/// In a dark hollow, every entry seems to lead to a brighter place.
constexpr float greatest_worth = 32;
/// A walk tries its own cell's list before it looks for a closer cell, if the list is this short.
constexpr int short_list = 6;
/// A flight that is trapped by more reflections than this is left to its caller's roulette.
constexpr int most_reflections = 16;

constexpr Cell nowhere;

/// Sets the chance of each technique in proportion to the light that it should find. Returns how
/// much brighter the better side is than that.
float share_techniques(WalkWeight& weight, const WalkMedium& medium, const Guidance& guidance) {
    const float behind = std::max(guidance.light_behind, least_back_share * guidance.light_beyond);
    float total = 0;
    float brightest = behind;
    for (int c = 0; c < 3; ++c) {
        const float beyond = guidance.light_beyond * medium.crossing[c];
        const float promise = weight.throughput[c] * medium.brightness[c];
        weight.back[c] = promise * behind;
        weight.onward[c] = promise * std::max(beyond, least_onward_share * behind);
        total += weight.back[c] + weight.onward[c];
        brightest = std::max(brightest, behind + beyond);
    }
    for (int c = 0; c < 3; ++c) {
        weight.back[c] /= total;
        weight.onward[c] /= total;
    }
    return std::max(guidance.light_beyond / brightest, 1.0F);
}

/// Calls `check` for each lane of a set, and returns those for which it was false.
template <class Check>
LaneSet failing(LaneSet lanes, Check check) {
    LaneSet failed = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        failed |= static_cast<LaneSet>(!check(lane)) << lane;
    }
    return failed;
}

}  // namespace

Walk::Walk(const Geometry& geometry, const DistanceField* field)
    : geometry_(geometry), field_(field), lanes_(std::make_unique<Lanes>()) {}

void Walk::add(const WalkStart& start, Sampler& sampler) {
    waiting_.push_back({start, sampler.draw<4>(), sampler.stream()});
    any_hands_out_ |= start.hints.has_value();
}

void Walk::step() {
    Lanes& lanes = *lanes_;
    while (~lanes.live != 0 && admitted_ < waiting_.size()) {
        const int lane = std::countr_one(lanes.live);
        lanes.live |= static_cast<LaneSet>(admit(lane, waiting_[admitted_++])) << lane;
    }
    if (admitted_ == waiting_.size()) {
        waiting_.clear();
        admitted_ = 0;
    }
    lanes.live &= ~failing(collide(lanes, any_hands_out_),
                           [&](int lane) { return check_collision(lane, walkers_[lane]); });
    lanes.live &=
        ~failing(scatter(lanes), [&](int lane) { return check_flight(lane, walkers_[lane]); });
}

bool Walk::admit(int lane, const Waiting& waiting) {
    Lanes& lanes = *lanes_;
    const WalkStart& start = waiting.start;
    const auto [technique, flight, turn, second_flight] = waiting.numbers;
    Walker& walker = walkers_[lane];
    walker.weight = {start.throughput};
    walker.cell = &nowhere;
    walker.layers = start.layers;
    walker.stratum.body = start.body;
    walker.random = waiting.random;
    walker.id = start.id;
    walker.worth = start.worth;
    walker.mirror_ior = start.mirror_ior;
    walker.hints = start.hints;
    walker.distance_travelled = 0;
    walker.has_scattered = false;

    for (int word = 0; word < 4; word += 2) {
        const std::uint64_t bits = walker.random.bits();
        lanes.random[word][lane] = static_cast<std::uint32_t>(bits);
        lanes.random[word + 1][lane] = static_cast<std::uint32_t>(bits >> 32U);
    }
    lanes.set(Lanes::position, lane, start.ray.origin);
    lanes.set(Lanes::direction, lane, start.ray.direction);
    lanes.at(Lanes::credit, lane) = start.hints ? walker.random.uniform() : infinity;
    lanes.at(Lanes::given_numbers, lane) = 1 - turn;
    lanes.at(Lanes::given_numbers + 1, lane) = 1 - second_flight;
    if (start.hints) {
        for (int beam = 0; beam < Lanes::beam_count; ++beam) {
            lanes.set(Lanes::beams + 3 * beam, lane, start.beams[beam].to_light);
            lanes.at(Lanes::beam_shares + beam, lane) = start.beams[beam].share;
        }
    }
    enter_layer(lane, walker, start.layer, start.guidance, {flight, technique});
    return check_flight(lane, walker);
}

/// Picks a technique, sets the lane to sample by it, and draws a first flight along its direction.
void Walk::enter_layer(int lane, Walker& walker, int layer, const std::optional<Guidance>& guidance,
                       Vec2 u) {
    Lanes& lanes = *lanes_;
    const Layers& layers = *walker.layers;
    const auto& [plain, bottom] = layers[layer];
    const float densest = max_channel(plain.sigma_s);
    const bool guided = guidance && layers.size() == 1;
    const WalkMedium& medium = media_.prepare(plain, guided ? guidance->thickness : 0, lane);
    walker.medium = &medium;
    walker.layer = layer;
    walker.stratum = {walker.stratum.body, layers.top(layer), bottom,
                      std::min(1 / densest, bottom)};

    const Shape& body = geometry_.shape(walker.stratum.body);
    walker.trusts_lists = body.rounding_error() * densest < 0.01F;

    WalkWeight& weight = walker.weight;
    walker.worth =
        std::min(walker.worth * share_techniques(weight, medium, guided ? *guidance : Guidance{}),
                 greatest_worth);
    const int technique = pick(std::array{weight.back[0], weight.back[1], weight.back[2],
                                          weight.onward[0], weight.onward[1], weight.onward[2]},
                               6, u.y);
    const int hero = technique % 3;
    const bool goes_onward = technique >= 3;
    const Vec3 outward = guided ? guidance->outward : Vec3{};
    const float pull = medium.pull[hero];
    const float absorption = pull > 0 ? medium.sigma_a[hero] / absorption_per_guided_stretch
                                      : sum(medium.sigma_a * weight.throughput) /
                                            (sum(weight.throughput) * absorption_per_stretch);
    lanes.at(Lanes::goes_onward, lane) = goes_onward ? 1 : 0;
    lanes.set(Lanes::guides, lane, outward);
    lanes.set(Lanes::guides + 3, lane, -outward);
    lanes.at(Lanes::mean_free_path, lane) = 1 / medium.rate[hero];
    lanes.at(Lanes::g, lane) = medium.g[hero];
    lanes.at(Lanes::pull, lane) = pull;
    lanes.at(Lanes::log_pull, lane) = medium.log_pull[hero];
    lanes.at(Lanes::length_limit, lane) = 1 / std::max(absorption, densest / longest_stretch);
    lanes.set(Lanes::channel_g, lane, {medium.g[0], medium.g[1], medium.g[2]});
    set_prices(lane, walker);
    begin_stretch(lane);

    const float cosine = dot(lanes.vector(Lanes::direction, lane), outward);
    const Vec3 size = body.bounds().size();
    walker.given_climbs = {cosine, -cosine};
    lanes.at(Lanes::climbs, lane) = cosine;
    lanes.at(Lanes::climbs + 1, lane) = -cosine;
    // A clear channel's flight is infinite or NaN, and only has to cross the body.
    lanes.at(Lanes::flight, lane) = std::min(
        2 * (size.x + size.y + size.z),
        -std::log(1 - u.x) / (medium.rate[hero] * (1 - pull * (goes_onward ? -cosine : cosine))));
}

void Walk::begin_stretch(int lane) {
    lanes_->at(Lanes::collisions, lane) = 0;
    lanes_->at(Lanes::length, lane) = 0;
    lanes_->at(Lanes::rises, lane) = 0;
    lanes_->at(Lanes::rises + 1, lane) = 0;
    lanes_->set(Lanes::log_phase, lane, {});
}

/// The lane is stopped when it has `flown` some of its flight, or else at a collision, yet to turn.
WalkWeight Walk::weight_now(int lane, const Walker& walker, std::optional<float> flown) const {
    Lanes& lanes = *lanes_;
    const Vec3 log_phase = lanes.vector(Lanes::log_phase, lane);
    const float collisions = lanes.at(Lanes::collisions, lane);
    const float turns = collisions + (flown ? 1.0F : 0.0F) - (walker.given_climbs ? 1.0F : 0.0F);
    const Vec2 given = collisions > 0 ? walker.given_climbs.value_or(Vec2{}) : Vec2{};
    const auto course = [&](int way, float given_cosine) {
        const float climb = lanes.at(Lanes::climbs + way, lane);
        return Tally::Course{lanes.at(Lanes::rises + way, lane) + flown.value_or(0) * climb,
                             given_cosine, flown && turns > 0 ? climb : 0};
    };
    return weigh(walker.weight, *walker.medium,
                 {collisions,
                  turns,
                  lanes.at(Lanes::length, lane) + flown.value_or(0),
                  {log_phase.x, log_phase.y, log_phase.z},
                  course(0, given.x),
                  course(1, given.y)});
}

/// Folds the lane's tally into the walker.
void Walk::end_stretch(int lane, Walker& walker, const WalkWeight& weight, float flown) {
    walker.weight = weight;
    walker.has_scattered |= lanes_->at(Lanes::collisions, lane) > 0;
    walker.distance_travelled += lanes_->at(Lanes::length, lane) + flown;
}

bool Walk::end(const Walker& walker, WalkEnd::Fate fate) {
    ends.push_back({.id = walker.id,
                    .fate = fate,
                    .throughput = walker.weight.throughput,
                    .worth = walker.worth,
                    .has_scattered = walker.has_scattered,
                    .distance_travelled = walker.distance_travelled});
    return false;
}

void Walk::move_to_cell(int lane, Walker& walker, const Cell& cell, const Clearing& clearing) {
    Lanes& lanes = *lanes_;
    walker.cell = &cell;
    if (cell.shape == walker.stratum.body) {
        lanes.set(Lanes::guides, lane, cell.up);
    }
    lanes.set(Lanes::centre, lane, clearing.centre);
    lanes.at(Lanes::squared_radius, lane) = clearing.squared_radius;
    lanes.set(Lanes::up, lane, clearing.up);
    lanes.at(Lanes::ceiling, lane) = clearing.ceiling;
    lanes.at(Lanes::floor, lane) = clearing.floor;
    lanes.at(Lanes::dive, lane) = clearing.dive;
    lanes.at(Lanes::exit_slack, lane) = walker.hints ? exit_slack(walker, cell) : -infinity;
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
std::optional<Hit> Walk::meet_surface(const Ray& flight, const Walker& walker, const Cell& cell,
                                      Clearing clearing) const {
    const Stratum& stratum = walker.stratum;
    if (stratum.bottom < infinity) {
        clearing.floor = -infinity;
        if (clearing.lets_pass(flight)) {
            return std::nullopt;
        }
    } else if (stratum.top > 0 && !geometry_.has_neighbours(stratum.body) &&
               stratum.top > 16 * geometry_.shape(stratum.body).rounding_error()) {
        return std::nullopt;  // The layer above comes before the body's own surface.
    }
    if (walker.trusts_lists && cell.can_trace(flight, stratum.body)) {
        const std::optional<Hit> hit = cell.first_exit(flight);
        if (!hit || geometry_.is_wholly_exposed(*hit)) {
            return hit;
        }
    }
    return trace(flight, stratum.body);
}

/// Makes a total reflection, if that is what a hit comes to. The flight goes on for the rest of its
/// length, with the density that it was drawn with, so that the tally needs no break.
bool Walk::mirror(int lane, Walker& walker, const Hit& hit) {
    Lanes& lanes = *lanes_;
    if (walker.mirror_ior == 1 || hit.shape != walker.stratum.body || hit.from_outside ||
        !(walker.has_scattered || lanes.at(Lanes::collisions, lane) > 0)) {
        return false;
    }
    const Vec3 to_viewer = -lanes.vector(Lanes::direction, lane);
    const SurfacePoint point = geometry_.surface(hit, false);
    const Side side = Side::seen_from(to_viewer, point.face_normal, point.normal, false);
    // No other surface may lie flush. The flight's own cell cannot tell: it depends on the length
    // that is left, which must have no say in whether it is used.
    const auto is_alone = [&] {
        return field_ != nullptr &&
               field_->around({point.position, to_viewer, 0}, walker.stratum).shape == hit.shape;
    };
    if (square(walker.mirror_ior) * (1 - square(dot(to_viewer, side.normal))) < 1.001F ||
        (geometry_.has_neighbours(hit.shape) && !is_alone())) {
        return false;
    }
    const Ray onward = point.leave(side.fold(reflect(to_viewer, side.normal)));
    lanes.set(Lanes::position, lane, onward.origin);
    lanes.set(Lanes::direction, lane, onward.direction);
    lanes.at(Lanes::flight, lane) -= hit.distance;
    lanes.at(Lanes::length, lane) += hit.distance;
    for (int way = 0; way < 2; ++way) {
        lanes.at(Lanes::rises + way, lane) += hit.distance * lanes.at(Lanes::climbs + way, lane);
    }
    return true;
}

/// Finds what the lane's flight meets. `is_flagged` says that its clearing has just failed it.
inline Walk::Passage Walk::find_passage(int lane, const Walker& walker, bool is_flagged) const {
    Lanes& lanes = *lanes_;
    const Stratum& stratum = walker.stratum;
    const bool is_layered = walker.layers->size() > 1;
    const Ray flight{lanes.vector(Lanes::position, lane), lanes.vector(Lanes::direction, lane),
                     lanes.at(Lanes::flight, lane)};
    const Cell& last = *walker.cell;
    const bool stays =
        !is_layered && last.cluster_count <= short_list && last.can_trace(flight, stratum.body);
    const Cell& cell = stays || field_ == nullptr ? last : field_->around(flight, stratum);
    Passage passage{flight, cell, cell.clearing(flight.origin, stratum), stays};
    if ((stays && is_flagged) || !passage.clearing.lets_pass(flight)) {
        passage.hit = meet_surface(flight, walker, cell, passage.clearing);
        passage.flight.reach = passage.hit ? passage.hit->distance : flight.reach;
        if (is_layered) {
            passage.exit = leave_stratum(geometry_, passage.flight, stratum, cell);
        }
    }
    return passage;
}

/// Sees a flight that may meet a surface, or leave its layer, to a collision or the walk's end.
bool Walk::check_flight(int lane, Walker& walker) {
    bool picks_vertex = lanes_->at(Lanes::spent, lane) == 0 && walker.hints;
    for (int reflections = 0;; picks_vertex = false) {
        const Passage passage = find_passage(lane, walker, reflections == 0);
        const auto& [flight, cell, clearing, stays, hit, exit] = passage;
        const std::optional<WalkWeight> weight =
            picks_vertex ? hand_out_on_exit(lane, walker, *walker.cell, flight, hit.has_value())
                         : std::nullopt;
        if (!hit && !exit) {
            return stays || land(lane, walker, passage);
        }
        if (!exit && reflections < most_reflections && mirror(lane, walker, *hit)) {
            move_to_cell(lane, walker, cell, clearing);
            ++reflections;
            continue;
        }

        const float flown = exit ? exit->distance : flight.reach;
        end_stretch(lane, walker, weight ? *weight : weight_now(lane, walker, flown), flown);
        if (is_black(walker.weight.throughput)) {
            return end(walker, WalkEnd::Fate::absorbed);
        }
        if (!exit) {
            end(walker, WalkEnd::Fate::surfaced);
            ends.back().hit = *hit;
            ends.back().direction = flight.direction;
            ends.back().is_mirrored = reflections > 0;
            return false;
        }
        // Flights have no memory, so a new one can start at the interface.
        lanes_->set(Lanes::position, lane, flight.at(flown));
        enter_layer(lane, walker, walker.layer + exit->step, std::nullopt,
                    walker.random.uniform2());
    }
}

/// Gives the lane a clearing for the collision that its flight will end in.
bool Walk::land(int lane, Walker& walker, const Passage& passage) {
    const Vec3 collision = passage.flight.at(passage.flight.reach);
    if (passage.clearing.is_within_ball(collision)) {
        move_to_cell(lane, walker, passage.cell, passage.clearing);
    } else {
        move_to_cell(lane, walker, nowhere, {});
    }
    return geometry_.shape(walker.stratum.body).bounds().contains(collision) ||
           end(walker, WalkEnd::Fate::lost);
}

bool Walk::check_collision(int lane, Walker& walker) {
    Lanes& lanes = *lanes_;
    if (lanes.at(Lanes::credit, lane) < 0) {
        lanes.at(Lanes::credit, lane) += 1;
        hand_out(lane, walker);
    }
    if (lanes.at(Lanes::length, lane) <= lanes.at(Lanes::length_limit, lane)) {
        return true;
    }
    end_stretch(lane, walker, weight_now(lane, walker, std::nullopt), 0);
    const float survival = max_channel(walker.weight.throughput) * walker.worth / least_throughput;
    if (survival < 1) {
        if (walker.random.uniform() >= survival) {
            // A leak into absorbing "medium" would go unseen, so a few of the dead are audited.
            const bool leaked =
                walker.random.uniform() < 1.0F / 256 &&
                !geometry_.encloses(walker.stratum.body, lanes.vector(Lanes::position, lane));
            return end(walker, leaked ? WalkEnd::Fate::lost : WalkEnd::Fate::absorbed);
        }
        walker.weight.throughput *= 1 / survival;
    }
    walker.given_climbs.reset();
    begin_stretch(lane);
    return true;
}

}  // namespace pellucid
