#include "core/geometry/polygon.h"

namespace pellucid {
namespace {

/// A polygon seen from the side on which it runs anticlockwise.
class Outline {
public:
    explicit Outline(std::span<const Vec3d> corners) : corners_(corners) {
        for (std::size_t i = 2; i < corners.size(); ++i) {
            normal_ += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
        }
    }

    [[nodiscard]] std::uint32_t size() const { return corners_.size(); }

    /// Positive if the path a, b, c turns left.
    [[nodiscard]] double turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        return dot(cross(corners_[b] - corners_[a], corners_[c] - corners_[a]), normal_);
    }

    [[nodiscard]] bool is_convex() const {
        for (std::uint32_t i = 0; i < size(); ++i) {
            if (turn(i, (i + 1) % size(), (i + 2) % size()) <= 0) {
                return false;
            }
        }
        return true;
    }

    /// Whether `corner` lies in or on the triangle, other than at one of its corners.
    [[nodiscard]] bool intrudes(std::uint32_t corner, Triangle triangle) const {
        const auto [a, b, c] = triangle;
        const Vec3d point = corners_[corner];
        return turn(c, a, corner) >= 0 && turn(a, b, corner) >= 0 && turn(b, c, corner) >= 0 &&
               point != corners_[a] && point != corners_[b] && point != corners_[c];
    }

private:
    std::span<const Vec3d> corners_;
    Vec3d normal_;
};

/// Cuts off one ear after another: a left turn whose triangle holds no other corner. Every simple
/// polygon has one (Meisters 1975).
void clip_ears(const Outline& outline, std::vector<Triangle>& triangles) {
    const std::uint32_t size = outline.size();
    std::vector<std::uint32_t> next(size);
    std::vector<std::uint32_t> dents;  // If any corner intrudes on an ear, one of these does.
    for (std::uint32_t i = 0; i < size; ++i) {
        next[i] = (i + 1) % size;
        if (outline.turn((i + size - 1) % size, i, next[i]) <= 0) {
            dents.push_back(i);
        }
    }
    const auto is_ear = [&](Triangle ear) {
        return outline.turn(ear[0], ear[1], ear[2]) > 0 &&
               std::ranges::none_of(dents, [&](auto dent) { return outline.intrudes(dent, ear); });
    };

    std::uint32_t corner = 0;
    std::uint32_t misses = 0;
    for (std::uint32_t remaining = size; remaining >= 3; corner = next[corner]) {
        const Triangle ear{corner, next[corner], next[next[corner]]};
        // A whole lap without an ear means that the outline crosses itself or has no area. No
        // answer is right then, and any cut keeps the surface connected.
        if (misses < remaining && !is_ear(ear)) {
            ++misses;
            continue;
        }
        triangles.push_back(ear);
        next[corner] = ear[2];
        std::erase(dents, ear[1]);
        --remaining;
        misses = 0;
    }
}

}  // namespace

void triangulate_polygon(std::span<const Vec3d> corners, std::vector<Triangle>& triangles) {
    triangles.clear();
    if (corners.size() > 3) {
        if (const Outline outline(corners); !outline.is_convex()) {
            clip_ears(outline, triangles);
            return;
        }
    }
    for (std::uint32_t i = 2; i < corners.size(); ++i) {
        triangles.push_back({0, i - 1, i});
    }
}

}  // namespace pellucid
