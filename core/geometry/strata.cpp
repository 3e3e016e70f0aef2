#include "core/geometry/strata.h"

#include "core/geometry/triangle.h"

namespace pellucid {
namespace {

/// Distances along a ray that starts at the origin. It is empty if from > to.
struct Span {
    double from = std::numeric_limits<double>::infinity();
    double to = -std::numeric_limits<double>::infinity();

    static Span everything() { return {Span{}.to, Span{}.from}; }

    /// Keeps the part where `start + slope * t` lies between two values.
    void clip(double start, double slope, double low, double high) {
        const auto [first, last] = std::minmax({(low - start) / slope, (high - start) / slope});
        from = std::max(from, first);
        to = std::min(to, last);
    }
    /// Grows to take in another span.
    void join(const Span& other) {
        if (other.from <= other.to) {
            from = std::min(from, other.from);
            to = std::max(to, other.to);
        }
    }
};

/// Where `direction * t` is within `radius` of `centre`.
Span within_ball(Vec3d direction, Vec3d centre, double radius) {
    const double speed = squared_length(direction);
    if (speed < 1e-20) {
        return squared_length(centre) < square(radius) ? Span::everything() : Span{};
    }
    const double nearest = dot(centre, direction) / speed;
    const double room = square(radius) - squared_length(centre - direction * nearest);
    if (room < 0) {
        return {};
    }
    const double half = std::sqrt(room / speed);
    return {nearest - half, nearest + half};
}

/// Where it is within `radius` of an edge, and between the edge's ends.
Span near_edge(Vec3d direction, Vec3d from, Vec3d to, double radius) {
    const Vec3d along = normalize_or(to - from, {1, 0, 0});
    Span cylinder = within_ball(direction - along * dot(direction, along),
                                from - along * dot(from, along), radius);
    cylinder.clip(-dot(from, along), dot(direction, along), 0, dot(to - from, along));
    return cylinder;
}

/// Where the first `reach` of the ray is within `depth` of a triangle. That region is convex: a
/// slab over the face, a cylinder round each edge and a ball round each corner.
[[gnu::flatten]] Span near_triangle(Vec3d direction, double reach, const std::array<Vec3d, 3>& p,
                                    double depth) {
    const Vec3d normal = normalize_or(cross(p[1] - p[0], p[2] - p[0]), {});
    Span near_plane{0, reach};
    near_plane.clip(-dot(p[0], normal), dot(direction, normal), -depth, depth);
    if (near_plane.from > near_plane.to) {
        return {};
    }
    // How far inside each edge the ray is, times the edge's length, is start + slope * t.
    std::array<double, 3> start;
    std::array<double, 3> slope;
    std::array<bool, 3> strays;
    for (int i = 0; i < 3; ++i) {
        const Vec3d inward = cross(normal, p[(i + 1) % 3] - p[i]);
        start[i] = -dot(p[i], inward);
        slope[i] = dot(direction, inward);
        const auto [least, most] = std::minmax(
            {start[i] + slope[i] * near_plane.from, start[i] + slope[i] * near_plane.to});
        if (most < 0 && square(most) > square(depth) * squared_length(inward)) {
            return {};  // Well beyond this edge.
        }
        strays[i] = least <= 0;
    }

    Span near;
    Span slab = normal == Vec3d{} ? Span{} : near_plane;
    for (int i = 0; i < 3; ++i) {
        if (strays[i]) {
            slab.clip(start[i], slope[i], 0, Span{}.from);
            near.join(near_edge(direction, p[i], p[(i + 1) % 3], depth));
        }
        if (strays[i] || strays[(i + 2) % 3]) {
            near.join(within_ball(direction, p[i], depth));
        }
    }
    near.join(slab);
    return near;
}

/// The search along one stretch of a ray.
class Stretch {
public:
    Stretch(const Geometry& geometry, const Ray& ray, std::uint32_t shape, float depth,
            const Cell& cell)
        : direction_(to_double(ray.direction)), reach_(ray.reach) {
        triangles_.clear();
        const Vec3 middle = ray.at(ray.reach / 2);
        const float radius = ray.reach / 2 + depth;
        const float margin = geometry.shape(shape).rounding_error();
        const Vec3d origin = to_double(ray.origin);
        const auto take = [&](const Cluster& cluster, const Row& distances) {
            for (int slot = 0; slot < bundle_size; ++slot) {
                if (distances[slot] <= radius + margin) {
                    const auto [a, b, c] = cluster.corners_in(slot);
                    triangles_.push_back(
                        {to_double(a) - origin, to_double(b) - origin, to_double(c) - origin});
                }
            }
            return radius + margin;
        };
        if (cell.cluster_count > 0 && cell.shape == shape &&
            length(middle - cell.centre) + radius + margin < cell.radius) {
            for (const Cluster* cluster : cell.listed()) {
                Row distances;
                measure_gaps(*cluster, middle, distances);
                take(*cluster, distances);
            }
        } else {
            geometry.patches(shape).visit_near(middle, radius + margin, take);
        }
    }

    /// The first distance beyond `start` at which the ray is shallower than `depth`.
    [[nodiscard]] double rise_above(double depth, double start) const {
        double first = Span{}.from;
        for (const auto& triangle : triangles_) {
            const Span span = near_triangle(direction_, reach_, triangle, depth);
            if (span.to > start) {
                first = std::min(first, std::max(span.from, start));
            }
        }
        return first;
    }

    /// The first distance beyond `start` at which the ray is deeper than `depth`.
    [[nodiscard]] double sink_below(double depth, double start) const {
        thread_local std::vector<Span> spans;
        spans.clear();
        for (const auto& triangle : triangles_) {
            const Span span = near_triangle(direction_, reach_, triangle, depth);
            if (span.from <= start && span.to >= reach_) {
                return reach_;
            }
            if (span.from <= span.to) {
                spans.push_back(span);
            }
        }
        std::ranges::sort(spans, {}, &Span::from);
        double covered = start;
        for (const Span& span : spans) {
            covered = span.from <= covered ? std::max(covered, span.to) : covered;
        }
        return covered;
    }

private:
    static std::vector<std::array<Vec3d, 3>>& scratch_space() {
        thread_local std::vector<std::array<Vec3d, 3>> scratch;
        return scratch;
    }

    std::vector<std::array<Vec3d, 3>>& triangles_ = scratch_space();
    Vec3d direction_;
    double reach_;
};

}  // namespace

float depth_within(const Geometry& geometry, std::uint32_t shape, Vec3 point, float limit) {
    geometry.patches(shape).visit_near(point, limit, [&](const Cluster&, const Row& distances) {
        return limit = std::min(limit, std::ranges::min(distances));
    });
    return limit;
}

std::optional<StratumExit> leave_stratum(const Geometry& geometry, const Ray& ray,
                                         const Stratum& stratum, const Cell& cell) {
    const bool has_bottom = stratum.bottom < infinity;
    const float depth = has_bottom ? stratum.bottom : stratum.top;
    // A ray that starts on the interface that it has just crossed must not find it again.
    const float nudge = depth * 1e-4F + max_component(abs(ray.origin)) * Shape::rounding;

    // A ball about a long ray would hold many triangles, so the ray is taken in growing stretches.
    float done = 0;
    float span = 6 * depth;
    while (depth > 0 && done < ray.reach) {
        const Ray part{ray.at(done), ray.direction, std::min(span, ray.reach - done)};
        const Stretch stretch(geometry, part, stratum.body, depth, cell);
        const double start = done == 0 ? nudge : 0;
        const double down = has_bottom ? stretch.sink_below(stratum.bottom, start) : Span{}.from;
        const double up = stratum.top > 0 ? stretch.rise_above(stratum.top, start) : Span{}.from;
        if (std::min(down, up) < part.reach) {
            return StratumExit{done + static_cast<float>(std::min(down, up)), down < up ? 1 : -1};
        }
        done += span;
        span *= 1.5F;
    }
    return std::nullopt;
}

}  // namespace pellucid
