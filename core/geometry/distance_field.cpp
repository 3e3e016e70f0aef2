#include "core/geometry/distance_field.h"

#include <bit>

#include "core/geometry/triangle.h"

namespace pellucid {
namespace {

/// A cell's ball, in half-sides. Wider balls are left less often, but hold more curved surface.
constexpr float ball_reach = 2.8F;
/// A ball with more triangles than this is too costly to survey, and leaves it to its children.
constexpr std::size_t most_triangles = 192;
/// Bounds the field's memory: cells are no finer than it takes this many to cover the body.
constexpr float most_surface_cells = 0x1P17F;
/// A search starts at a half-side of at most `first_cell` / 2 times its finest, and that is
/// `last_cell` times the resolution asked for.
constexpr float first_cell = 4;
constexpr float last_cell = 0.6F;
constexpr int grid_levels = 7;
constexpr std::uint32_t several_shapes = ~0U;

/// The lowest and highest that the part of a triangle within a ball at the origin can be.
std::pair<float, float> heights(const Corners& p, Vec3 normal, Vec3 up, float radius) {
    const auto [low, high] = std::minmax({dot(p[0], up), dot(p[1], up), dot(p[2], up)});
    if (normal == Vec3{}) {
        return {low, high};
    }
    // A large triangle is better bounded by the disc in which its plane cuts the ball.
    const float offset = dot(p[0], normal);
    const float middle = offset * dot(normal, up);
    const float spread = safe_sqrt(square(radius) - square(offset)) * length(cross(normal, up));
    return {std::max(low, middle - spread), std::min(high, middle + spread)};
}

}  // namespace

struct DistanceField::Cell {
    float radius = 0;  // Of its ball; 0 if nothing is known.
    Vec3 up;           // The mean normal of the surface in the ball.
    float low = infinity;
    float high = -infinity;  // That surface lies between these heights above the centre.
    float dive = -2;
    std::uint32_t shape = several_shapes;
    mutable std::array<Slot, 8> children{};

    [[nodiscard]] bool is_height_field_of(std::uint32_t body) const {
        return shape == body && dive > -2;
    }

    [[nodiscard]] Clearing clearing(Vec3 centre, Vec3 point, const Stratum& stratum) const {
        const bool has_bottom = stratum.bottom < infinity;
        const float inner_radius = radius - (has_bottom ? stratum.bottom : stratum.top);
        if (inner_radius <= 0 || (has_bottom && !is_height_field_of(stratum.body))) {
            return {};
        }
        if (shape != stratum.body && dot(point - centre, up) > high) {  // Beside another shape.
            return {centre, square(inner_radius), -up, -high - stratum.top};
        }
        return {centre,
                square(inner_radius),
                up,
                low - stratum.top,
                has_bottom ? high - stratum.bottom : -infinity,
                shape == stratum.body && stratum.top == 0 ? dive : -2};
    }
};

DistanceField::Slot::~Slot() { delete load(); }

DistanceField::DistanceField(const Geometry& geometry) : geometry_(geometry) {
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

std::unique_ptr<DistanceField::Cell> DistanceField::survey(Vec3 centre, float half_side) const {
    struct Face {
        Corners corners;  // From the centre.
        Vec3 normal;
    };
    thread_local std::vector<Face> faces;
    faces.clear();

    auto cell = std::make_unique<Cell>();
    const float radius = ball_reach * half_side;
    float nearest = 3 * radius;  // Looking further costs more than it saves.
    float error = max_component(abs(centre)) * Shape::rounding;
    geometry_.bvh().visit_near(centre, nearest, [&](std::uint32_t shape, std::uint32_t triangle) {
        const Corners p = geometry_.shape(shape).corners(triangle);
        const float distance = std::sqrt(squared_distance(centre, p));
        const float scale = max_component(max(max(abs(p[0]), abs(p[1])), abs(p[2])));
        error = std::max(error, scale * Shape::rounding);
        nearest = std::min(nearest, distance);
        if (distance < radius) {
            cell->shape = faces.empty() || cell->shape == shape ? shape : several_shapes;
            const Vec3 normal = unit_normal(p, {});
            faces.push_back({{p[0] - centre, p[1] - centre, p[2] - centre}, normal});
            cell->up += normal * (radius - distance);
        }
        return faces.size() > most_triangles ? -1.0F : std::max(nearest, radius);
    });
    if (faces.size() > most_triangles) {
        return std::make_unique<Cell>();
    }

    const float margin = 4 * error;  // Beyond any surface point's clearance.
    cell->radius = std::max(std::max(nearest, radius) - margin, 0.0F);
    cell->up = normalize_or(cell->up, {0, 0, 1});
    float least_cosine = 1;
    for (const Face& face : faces) {
        const auto [low, high] = heights(face.corners, face.normal, cell->up, radius);
        cell->low = std::min(cell->low, low - margin);
        cell->high = std::max(cell->high, high + margin);
        least_cosine = std::min(least_cosine, dot(face.normal, cell->up));
    }
    if (least_cosine > 0) {
        cell->dive = -safe_sqrt(1 - square(least_cosine)) - 0.01F;
    }
    return cell;
}

inline const DistanceField::Cell& DistanceField::surveyed(Slot& slot, Vec3 centre,
                                                          float half_side) const {
    const Cell* known = slot.load(std::memory_order_acquire);
    if (known == nullptr) [[unlikely]] {
        std::unique_ptr<Cell> fresh = survey(centre, half_side);
        if (slot.compare_exchange_strong(known, fresh.get())) {
            known = fresh.release();
        }
    }
    return *known;
}

/// Visits ever smaller cells that hold the point, while `visit` agrees, down to the half-side
/// `span`.
template <class Visit>
void DistanceField::descend(Vec3 point, const Stratum& stratum, float span, Visit visit) const {
    const float finest = std::max({stratum.resolution * last_cell, span, finest_[stratum.body]});
    // The first cell is one or two levels above the finest.
    const auto cells_across =
        static_cast<unsigned>(std::min(side_ / (first_cell * finest), 0x1P20F));
    int level = std::min<int>(std::bit_width(cells_across), grid_levels - 1);

    constexpr int deepest = 24;
    const Vec3 scaled = (point - corner_) * (0x1P24F / side_);
    const auto fixed = [](float x) { return static_cast<int>(std::clamp(x, 0.0F, 0x1P24F - 1)); };
    const Vector3<int> place{fixed(scaled.x), fixed(scaled.y), fixed(scaled.z)};
    for (const Cell* cell = nullptr; level < deepest; ++level) {
        const int x = place.x >> (deepest - level);
        const int y = place.y >> (deepest - level);
        const int z = place.z >> (deepest - level);
        const float half_side = side_ / static_cast<float>(2 << level);
        const Vec3 centre =
            corner_ + Vec3{static_cast<float>(2 * x + 1), static_cast<float>(2 * y + 1),
                           static_cast<float>(2 * z + 1)} *
                          half_side;
        Slot& slot = level < grid_levels ? grids_[level][(((z << level) + y) << level) + x]
                                         : cell->children[(x & 1) + 2 * (y & 1) + 4 * (z & 1)];
        cell = &surveyed(slot, centre, half_side);
        const bool is_final = cell->radius > 0 && (!visit(*cell, centre) ||
                                                   cell->high - cell->low < stratum.resolution / 8);
        if (is_final || half_side <= finest) {
            return;
        }
    }
}

Clearing DistanceField::around(const Ray& flight, const Stratum& stratum) const {
    Clearing best;
    descend(flight.at(flight.reach / 2), stratum, flight.reach / 2,
            [&](const Cell& cell, Vec3 centre) {
                const Clearing clearing = cell.clearing(centre, flight.origin, stratum);
                if (!clearing.is_within_ball(flight.origin)) {
                    return clearing.squared_radius < 0;
                }
                best = clearing;
                return !clearing.lets_pass(flight);
            });
    return best;
}

Sounding DistanceField::sound(Vec3 point, const Stratum& stratum) const {
    Sounding sounding;
    descend(point, stratum, 0, [&](const Cell& cell, Vec3 centre) {
        const float height = dot(point - centre, cell.up);
        const float to_planes = std::max(cell.low - height, height - cell.high);
        const float to_rim = cell.radius - length(point - centre);
        sounding.depth = std::max(sounding.depth, std::min(to_planes, to_rim));
        if (cell.is_height_field_of(stratum.body)) {
            sounding.up = cell.up;
            sounding.flat_within = std::max(sounding.flat_within, cell.dive > -0.35F ? to_rim : 0);
        }
        return to_planes < to_rim;
    });
    return sounding;
}

}  // namespace pellucid
