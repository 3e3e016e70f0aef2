#include "core/geometry/lathe.h"

#include <fmt/core.h>

#include "core/error.h"

namespace pellucid {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr std::size_t most_triangles = 20'000'000;

/// The piece of a profile between two of its points: a cubic in Hermite's form. Its tangents are
/// per unit length of its chord.
struct Span {
    Vec3d from;
    Vec3d to;
    Vec3d from_tangent;
    Vec3d to_tangent;
    bool starts_at_corner = false;

    [[nodiscard]] double chord() const { return length(to - from); }
    [[nodiscard]] Vec3d slope() const { return normalize(to - from); }
    [[nodiscard]] Vec3d at(double t) const {
        const Vec3d bow = (from_tangent - slope()) * (1 - t) - (to_tangent - slope()) * t;
        return t == 1 ? to : from + (to - from) * t + bow * (chord() * t * (1 - t));
    }
    [[nodiscard]] Vec3d direction(double t) const {
        return normalize_or(slope() * (6 * t * (1 - t)) + from_tangent * ((1 - t) * (1 - 3 * t)) +
                                to_tangent * (t * (3 * t - 2)),
                            slope());
    }
};

/// The tangent of the parabola through three points, held back so that neither coordinate
/// overshoots (Hyman 1983). A flat foot stays flat, and the curve never crosses the axis.
Vec3d tangent_between(const Span& before, const Span& after) {
    const Vec3d a = before.slope();
    const Vec3d b = after.slope();
    const Vec3d free = (a * after.chord() + b * before.chord()) / (before.chord() + after.chord());
    const auto limited = [&](int axis) {
        const double most = 3 * std::min(std::abs(a[axis]), std::abs(b[axis]));
        return a[axis] * b[axis] > 0 ? std::clamp(free[axis], -most, most) : 0;
    };
    return {limited(0), limited(1), 0};
}

std::vector<Span> straight_spans(std::span<const Vec3d> profile) {
    std::vector<Span> spans;
    for (std::size_t i = 1; i < profile.size(); ++i) {
        if (const Vec3d from = profile[i - 1]; from != profile[i]) {
            const Vec3d slope = normalize(profile[i] - from);
            spans.push_back({from, profile[i], slope, slope, i > 1 && profile[i - 2] == from});
        }
    }
    return spans;
}

void smooth(std::vector<Span>& spans, bool ends_at_corner) {
    const auto join = [](Span& before, Span& after) {
        if (!after.starts_at_corner) {
            before.to_tangent = after.from_tangent = tangent_between(before, after);
        }
    };
    for (std::size_t i = 1; i < spans.size(); ++i) {
        join(spans[i - 1], spans[i]);
    }
    Span& first = spans.front();
    Span& last = spans.back();
    // At the axis the profile runs on into its own mirror image, so a pole is round.
    if (first.from.x == 0 && !first.starts_at_corner) {
        first.from_tangent.y = 0;
    }
    if (last.to.x == 0 && !ends_at_corner) {
        last.to_tangent.y = 0;
    }
    if (first.from == last.to && last.to.x > 0 && !ends_at_corner) {
        join(last, first);
    }
}

/// Sweeps a profile ring by ring.
class Sweep {
public:
    /// `sense` is 1 if the outside lies to the right of the profile, and -1 if to the left.
    Sweep(std::uint32_t segments, double sense) : segments_(segments), sense_(sense) {}

    /// A ring at the same point as the last only changes the normal.
    void add_ring(Vec3d point, Vec3d direction) {
        Ring ring{point, static_cast<std::uint32_t>(mesh_.positions.size()),
                  static_cast<std::uint32_t>(mesh_.uvs.size())};
        const bool is_first = ring.first_corner == 0;
        const bool has_moved = !is_first && point != last_.point;
        if (!is_first && (!has_moved || point == first_.point)) {
            ring.first_position = (has_moved ? first_ : last_).first_position;
        } else {
            for (std::uint32_t column = 0; column < (point.x > 0 ? segments_ : 1); ++column) {
                mesh_.positions.push_back(turned(point, column));
            }
        }
        distance_ += has_moved ? length(point - last_.point) : 0;
        const Vec3d normal = Vec3d{direction.y, -direction.x, 0} * sense_;
        for (std::uint32_t column = 0; column <= segments_; ++column) {
            mesh_.normals.push_back(to_float(turned(normal, column)));
            mesh_.uvs.push_back({static_cast<float>(column) / static_cast<float>(segments_),
                                 static_cast<float>(distance_)});
        }
        if (has_moved) {
            sense_ > 0 ? add_band(last_, ring) : add_band(ring, last_);
        }
        first_ = is_first ? ring : first_;
        last_ = ring;
    }

    Mesh finish() && {
        for (Vec2& uv : mesh_.uvs) {
            uv.y /= static_cast<float>(distance_);
        }
        mesh_.normal_triangles = mesh_.uv_triangles;
        return std::move(mesh_);
    }

private:
    struct Ring {
        Vec3d point;
        std::uint32_t first_position = 0;
        std::uint32_t first_corner = 0;  // Of its normals and UVs.
    };

    [[nodiscard]] Vec3d turned(Vec3d v, std::uint32_t column) const {
        const double angle = full_turn * (column % segments_) / segments_;
        return {-v.x * std::sin(angle), v.y, -v.x * std::cos(angle)};
    }

    void add_band(const Ring& low, const Ring& high) {
        const auto position = [&](const Ring& ring, std::uint32_t column) {
            return ring.first_position + (ring.point.x > 0 ? column % segments_ : 0);
        };
        for (std::uint32_t left = 0; left < segments_; ++left) {
            const std::uint32_t right = left + 1;
            if (low.point.x > 0) {
                mesh_.triangles.push_back(
                    {position(low, left), position(low, right), position(high, right)});
                mesh_.uv_triangles.push_back(
                    {low.first_corner + left, low.first_corner + right, high.first_corner + right});
            }
            if (high.point.x > 0) {
                mesh_.triangles.push_back(
                    {position(low, left), position(high, right), position(high, left)});
                mesh_.uv_triangles.push_back(
                    {low.first_corner + left, high.first_corner + right, high.first_corner + left});
            }
        }
    }

    std::uint32_t segments_;
    double sense_;
    Mesh mesh_;
    Ring first_;
    Ring last_;
    double distance_ = 0;
};

/// Enough to turn no faster than the rings do, and to keep the facets from being slivers.
int steps_across(const Span& span, double widest, std::uint32_t segments) {
    constexpr double longest_facet = 4;  // In widths.
    constexpr double most_steps = 256;
    const double turn =
        length(span.direction(0) - span.slope()) + length(span.direction(1) - span.slope());
    const double steps =
        std::max(turn, span.chord() / widest / longest_facet) * segments / full_turn;
    return static_cast<int>(std::clamp(std::ceil(steps), 1.0, most_steps));
}

}  // namespace

Mesh make_lathe(std::span<const Vec3d> profile, bool is_smooth, std::uint32_t segments) {
    std::vector<Span> spans = straight_spans(profile);
    double widest = 0;
    double area = 0;  // Between the profile and the axis.
    for (const Span& span : spans) {
        widest = std::max({widest, span.from.x, span.to.x});
        area += (span.from.x + span.to.x) / 2 * (span.to.y - span.from.y);
    }
    if (widest == 0) {
        throw InputError(
            "the profile sweeps no area; give two or more different points, not all on the axis");
    }
    if (is_smooth) {
        smooth(spans, profile.back() == profile[profile.size() - 2]);
    }
    std::size_t triangles = 0;
    for (const Span& span : spans) {
        triangles += std::size_t{2} * segments * steps_across(span, widest, segments);
    }
    if (triangles > most_triangles) {
        throw InputError(fmt::format(
            R"(this makes {} triangles, and the limit is {}; give fewer points or "segments")",
            triangles, most_triangles));
    }
    // A flat disc has no inside, and faces up.
    const bool is_anticlockwise = area != 0 ? area > 0 : profile.front().x > profile.back().x;
    Sweep sweep(segments, is_anticlockwise ? 1 : -1);
    for (const Span& span : spans) {
        const int steps = steps_across(span, widest, segments);
        for (int step = 0; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            sweep.add_ring(span.at(t), span.direction(t));
        }
    }
    return std::move(sweep).finish();
}

}  // namespace pellucid
