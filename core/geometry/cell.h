#pragma once

#include "core/geometry/geometry.h"

namespace pellucid {

/// A convex region in which a walk needs no rays: the part of a ball between a floor and a
/// ceiling. The default one is empty.
struct Clearing {
    Vec3 centre;
    float squared_radius = -1;
    Vec3 up;
    float ceiling = infinity;  // mm from the centre along `up`
    float floor = -infinity;
    /// Even above the ceiling, no ray leaves the body if its cosine with `up` is below this.
    float dive = -2;

    [[nodiscard]] bool is_within_ball(Vec3 point) const {
        return squared_length(point - centre) < squared_radius;
    }

    /// Whether a flight surely meets no surface.
    [[nodiscard]] bool lets_pass(const Ray& flight) const {
        const Vec3 start = flight.origin - centre;
        const Vec3 end = start + flight.direction * flight.reach;
        const auto [lowest, highest] = std::minmax({dot(start, up), dot(end, up)});
        return std::max(squared_length(start), squared_length(end)) < squared_radius &&
               lowest > floor && (highest < ceiling || dot(flight.direction, up) < dive);
    }
};

/// Where a walk may go: inside a body, between two depths in mm from its surface.
struct Stratum {
    std::uint32_t body = 0;
    float top = 0;
    float bottom = infinity;
    float resolution = 0;  // Detail finer than this many mm is not worth having.
};

/// What is known of the surface near a point.
struct Sounding {
    float depth = 0;         // No surface is nearer than this many mm.
    std::optional<Vec3> up;  // The outward normal, if the body's own surface is near and simple.
    float tilt = 1;          // The sine of the greatest angle between that and a face nearby.

    [[nodiscard]] bool is_flat() const { return tilt < 0.35F; }
};

/// What is known of all the surface within a ball. Far from any, the ball is as large as it can be
/// and empty. Near one, two parallel planes hold it, so that a walk can come almost up to it with
/// no ray, and a list of its triangles settles the other flights with no BVH.
struct Cell {
    static constexpr std::uint32_t no_one_shape = ~0U;
    static constexpr int most_clusters = 12;

    Vec3 centre;
    float radius = 0;  // 0 if the ball held too much to survey.
    Vec3 up{0, 0, 1};  // The mean normal of the surface, or of the nearest if there is none.
    float low = infinity;
    float high = -infinity;  // The surface lies between these heights above the centre.
    float middle = 0;        // And on average at this one.
    float dive = -2;
    std::uint32_t shape = no_one_shape;
    int cluster_count = 0;  // 0 unless they are few, and of one shape.
    std::array<const Cluster*, most_clusters> clusters{};

    /// Surveys a ball of at least the given radius.
    static Cell survey(const Geometry& geometry, Vec3 centre, float radius);

    [[nodiscard]] bool is_empty() const { return radius > 0 && low > high; }
    [[nodiscard]] bool is_height_field_of(std::uint32_t body) const {
        return shape == body && dive > -2;
    }
    [[nodiscard]] bool holds(Vec3 point) const {
        return squared_length(point - centre) < square(radius);
    }
    [[nodiscard]] float height_of(Vec3 point) const { return dot(point - centre, up); }

    /// Whether its list has every triangle that a flight in a body could meet.
    [[nodiscard]] bool can_trace(const Ray& flight, std::uint32_t body) const {
        return cluster_count > 0 && shape == body && holds(flight.origin) &&
               holds(flight.at(flight.reach));
    }
    /// For such a flight. The face that it gives may be a buried one.
    [[nodiscard]] std::optional<Hit> first_exit(const Ray& flight) const {
        return pellucid::first_exit(listed(), shape, flight);
    }
    [[nodiscard]] std::span<const Cluster* const> listed() const {
        return {clusters.data(), static_cast<std::size_t>(cluster_count)};
    }

    /// The room that there is about a point in the ball.
    [[nodiscard]] Clearing clearing(Vec3 point, const Stratum& stratum) const {
        const bool has_bottom = stratum.bottom < infinity;
        const float inner_radius = radius - (has_bottom ? stratum.bottom : stratum.top);
        if (inner_radius <= 0 || (has_bottom && !is_height_field_of(stratum.body))) {
            return {};
        }
        if (shape != stratum.body && low <= high && height_of(point) > high) {
            return {centre, square(inner_radius), -up, -high - stratum.top};  // By another shape.
        }
        return {centre,
                square(inner_radius),
                up,
                low - stratum.top,
                has_bottom ? high - stratum.bottom : -infinity,
                shape == stratum.body && stratum.top == 0 ? dive : -2};
    }

    [[nodiscard]] Sounding sound(Vec3 point, std::uint32_t body) const {
        const float height = height_of(point);
        const float to_rim = std::max(radius - length(point - centre), 0.0F);
        return {std::clamp(std::max(low - height, height - high), 0.0F, to_rim),
                is_height_field_of(body) ? std::optional(up) : std::nullopt,
                is_height_field_of(body) ? -dive : 1};
    }
};

}  // namespace pellucid
