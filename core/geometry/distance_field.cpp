#include "core/geometry/distance_field.h"

#include <tbb/concurrent_vector.h>

#include <bit>

namespace pellucid {
namespace {

/// A cell's ball, in half-sides. Wider balls are left less often, but hold more curved surface.
constexpr float ball_reach = 2.8F;
/// Bounds the field's memory: cells are no finer than it takes this many to cover the body.
constexpr float most_surface_cells = 0x1P17F;
/// A search starts at a half-side of at most `first_cell` / 2 times its finest, and that is
/// `last_cell` times the resolution asked for.
constexpr float first_cell = 4;
constexpr float last_cell = 1;
/// It stops sooner at planes that are closer than this many times the resolution, if the cell lists
/// no more than a few clusters.
constexpr float thin_enough = 0.35F;
constexpr int few_clusters = 5;
constexpr int grid_levels = 7;
constexpr int deepest = 24;

}  // namespace

struct alignas(64) DistanceField::Node {
    Cell cell;
    mutable std::array<Slot, 8> children{};

    explicit Node(const Cell& surveyed) : cell(surveyed) {}
};

struct DistanceField::Store {
    tbb::concurrent_vector<Node> nodes;
};

DistanceField::DistanceField(const Geometry& geometry)
    : geometry_(geometry), store_(std::make_unique<Store>()) {
    Bounds bodies;
    for (const Shape& shape : geometry.shapes()) {
        finest_.push_back(std::sqrt(shape.area() / most_surface_cells) / 2);
        if (shape.is_body) {
            bodies.include(shape.bounds().low);
            bodies.include(shape.bounds().high);
        }
    }
    corner_ = bodies.low;
    side_ = max_component(bodies.size());
    for (int level = 0; level < grid_levels && !bodies.empty(); ++level) {
        grids_.emplace_back(std::size_t{1} << (3 * level));
    }
}

DistanceField::~DistanceField() = default;

inline DistanceField::Slot& DistanceField::grid_slot(const Place& place) const {
    const auto [x, y, z] = place.at;
    return grids_[place.level][(((z << place.level) + y) << place.level) + x];
}

// NOLINTNEXTLINE(misc-no-recursion): `fill` goes up a level.
inline const DistanceField::Node& DistanceField::node_in(Slot& slot, const Place& place) const {
    const Node* known = slot.load(std::memory_order_acquire);
    return known != nullptr ? *known : fill(slot, place);
}

/// Cubes in an empty ball share it. Threads that race here only waste a node.
// NOLINTNEXTLINE(misc-no-recursion)
const DistanceField::Node& DistanceField::fill(Slot& slot, const Place& place) const {
    const Node* node = nullptr;
    if (place.level > 0 && place.level < grid_levels) {
        node = &node_in(grid_slot(place.above(1)), place.above(1));
    }
    if (node == nullptr || !node->cell.is_empty()) {
        const float half_side = std::ldexp(side_, -place.level - 1);
        const auto middle = [&](int index) {
            return static_cast<float>(2 * index + 1) * half_side;
        };
        const Vec3 centre =
            corner_ + Vec3{middle(place.at.x), middle(place.at.y), middle(place.at.z)};
        node =
            &*store_->nodes.emplace_back(Cell::survey(geometry_, centre, ball_reach * half_side));
    }
    const Node* known = nullptr;
    return slot.compare_exchange_strong(known, node) ? *node : *known;
}

const Cell& DistanceField::around(const Ray& flight, const Stratum& stratum) const {
    const float finest =
        std::max(std::max(stratum.resolution * last_cell, flight.reach / 2), finest_[stratum.body]);
    const auto cells_across =
        static_cast<unsigned>(std::min(side_ / (first_cell * finest), 0x1P20F));
    const int first = std::bit_width(cells_across);

    const Vec3 scaled = (flight.at(flight.reach / 2) - corner_) * (0x1P24F / side_);
    const auto fixed = [](float x) {
        return static_cast<int>(std::min(std::max(0.0F, x), 0x1P24F - 1));
    };
    const Place point{{fixed(scaled.x), fixed(scaled.y), fixed(scaled.z)}, deepest};
    const Node* node = nullptr;
    for (int level = std::min(first, grid_levels - 1);; ++level) {
        const Place place = point.above(deepest - level);
        const auto [x, y, z] = place.at;
        node = &node_in(level < grid_levels ? grid_slot(place)
                                            : node->children[(x & 1) + 2 * (y & 1) + 4 * (z & 1)],
                        place);
        const Cell& cell = node->cell;
        const bool is_sharp = cell.high - cell.low < stratum.resolution * thin_enough &&
                              cell.cluster_count > 0 && cell.cluster_count <= few_clusters;
        if (cell.is_empty() || is_sharp || side_ <= finest * static_cast<float>(2 << level)) {
            return cell;
        }
    }
}

}  // namespace pellucid
