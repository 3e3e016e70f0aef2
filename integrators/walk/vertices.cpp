// Which of a walk's collisions are handed out, to be joined to the lights.
//
// In general, each has a chance that falls with its depth. How many a walk then hands out is most
// of its noise. So under a flat face, a collision is picked instead when its next flight gets out,
// which is as likely as the light's getting in, and happens just once in a walk.

#include "integrators/walk/walk.h"

namespace pellucid {
namespace {

/// The chance of handing out a collision follows its weight, up to this.
constexpr float heaviest_vertex = 2;
/// A face is flat if no part of it tilts by more than the angle with this sine, or strays by more
/// than this many mean free paths.
constexpr float flat_tilt = 0.8F;
constexpr float flat_relief = 2;
/// Flights pick a collision only if no unknown surface could be more than this many mean free paths
/// nearer to it than that face.
constexpr float unknown_lead = 1.5F;

/// The least of the values in the channels that still carry light.
float least_live(Rgb values, Rgb throughput) {
    return min_channel(
        per_channel([](float v, float t) { return t > 0 ? v : infinity; }, values, throughput));
}

/// A density, per unit of cosine, that is close to that of the flights that get out from an optical
/// depth: a ramp over the cosines at which many do. Any density would be unbiased.
float exit_density(float cosine, float depth, float least_cosine) {
    constexpr float faint = 2.5F;  // The optical length that the flattest flight has to spare.
    constexpr float flattest = 0.15F;
    const float lowest = std::max(std::max(least_cosine, flattest), depth / (depth + faint));
    const float slope = std::min(depth * (1 - lowest) / lowest * (1.1F / faint), 1.0F);
    const float along = (cosine - lowest) / (1 - lowest);
    return along > 0 ? (1 + slope * (2 * std::min(along, 1.0F) - 1)) / (1 - lowest) : 0;
}

}  // namespace

void Walk::add_vertex(const Walker& walker, const Ray& at, Rgb weight, const Cell& cell) {
    vertices.push_back({walker.id, at.origin, at.direction, weight, walker.layer,
                        cell.sound(at.origin, walker.stratum.body),
                        walker.trusts_lists ? &cell : nullptr});
}

void Walk::set_prices(int lane, const Walker& walker) {
    lanes_->at(Lanes::spent, lane) = 1;  // There is no collision yet for a flight to pick.
    if (walker.hints) {
        const Rgb throughput = walker.weight.throughput;
        const float top = walker.stratum.top;
        lanes_->at(Lanes::chance, lane) =
            top > 0 ? walker.hints->chance *
                          std::exp(-least_live(walker.layers->optical_depth(top), throughput))
                    : walker.hints->chance;
        lanes_->at(Lanes::fade, lane) = least_live(walker.medium->sigma_t(), throughput);
    }
}

float Walk::exit_slack(const Walker& walker, const Cell& cell) {
    const WalkMedium& medium = *walker.medium;
    const float mean_free_path = 1 / max_channel(medium.sigma_t());
    const bool is_flat = cell.is_height_field_of(walker.stratum.body) && cell.dive > -flat_tilt &&
                         cell.high - cell.low < flat_relief * mean_free_path;
    // Only guided walks nearly all get out.
    return is_flat && medium.pull[0] * medium.pull[1] * medium.pull[2] > 0
               ? unknown_lead * mean_free_path
               : -infinity;
}

/// The lane knew only how deep the collision lies in its clearing. The field may know better, and
/// so thins the vertices further.
void Walk::hand_out(int lane, Walker& walker) {
    const Vec3 position = lanes_->vector(Lanes::position, lane);
    const Vec3 direction = lanes_->vector(Lanes::direction, lane);
    const bool knows_enough =
        field_ == nullptr || walker.cell->is_height_field_of(walker.stratum.body);
    const Cell& cell =
        knows_enough ? *walker.cell : field_->around({position, direction, 0}, walker.stratum);
    const float depth = cell.sound(position, walker.stratum.body).depth;
    const float spent = lanes_->at(Lanes::spent, lane);
    const float hurdle = walker.random.uniform() * spent;
    const Rgb chance = exp(-walker.layers->optical_depth(depth)) *
                       (walker.hints->chance * lanes_->at(Lanes::favour, lane));
    // Most fail on depth alone, and need not be weighed.
    const float most = max_channel(chance) * heaviest_vertex;
    if (hurdle >= most) {
        return;
    }
    const Rgb weight = weight_now(lane, walker, std::nullopt).throughput;
    const float deserved = std::min(max_channel(weight * chance) * walker.worth, most);
    if (hurdle < deserved) {
        add_vertex(walker, {position, direction}, weight / std::min(spent, deserved), cell);
    }
}

/// A flight gets out if it hits a surface, or passes the highest that the one in `cell` can be.
/// Dividing by the density of that leaves the weight of the collision that it started from.
/// Returns the weight at the hit, if that was worked out.
std::optional<WalkWeight> Walk::hand_out_on_exit(int lane, const Walker& walker, const Cell& cell,
                                                 const Ray& flight, bool hits) {
    const float cosine = dot(flight.direction, cell.up);
    const float height = cell.height_of(flight.origin);
    const float to_top = std::max(cell.high - height, 0.0F);
    const bool passes_top = flight.reach * cosine > to_top;
    if (!passes_top && !hits) {
        return std::nullopt;
    }
    const Rgb sigma_t = walker.medium->sigma_t();
    const float density = exit_density(cosine, std::max(cell.middle - height, 0.0F) * mean(sigma_t),
                                       walker.hints->least_exit_cosine);
    if (density == 0) {
        return std::nullopt;
    }
    const float flown = passes_top ? to_top / cosine : flight.reach;
    const WalkWeight weight = weight_now(lane, walker, flown);
    add_vertex(walker, flight, weight.throughput * exp(sigma_t * flown) * (2 * density), cell);
    return passes_top ? std::nullopt : std::optional(weight);
}

}  // namespace pellucid
