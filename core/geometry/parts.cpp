#include "core/geometry/parts.h"

#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "core/geometry/mesh_facts.h"

// An edge with two faces says how they must be wound, so faces are first joined across those edges
// into patches. Most parts are a single patch. At an edge with more faces it is not obvious which
// belong together, so there patches are joined only as far as it takes to close a part.

namespace pellucid {
namespace {

struct Patch {
    Part part;  // Its rim still holds every half-edge on an edge without exactly two faces.
    double area = 0;
    bool taken = false;
};

class PartFinder {
public:
    PartFinder(const Mesh& mesh, const Edges& edges)
        : mesh_(mesh),
          edges_(edges),
          patch_of_(mesh.triangles.size(), no_patch),
          reversed_(mesh.triangles.size()) {}

    Partition find() {
        for (std::uint32_t face = 0; face < mesh_.triangles.size(); ++face) {
            if (patch_of_[face] == no_patch) {
                patches_.push_back(grow_patch(face));
                follow_majority(patches_.back());
            }
        }
        // The winding of a large patch is the better evidence, so the large ones start the parts.
        std::vector<std::uint32_t> order(patches_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return -patches_[i].area; });
        std::vector<Part> parts;
        for (const std::uint32_t seed : order) {
            if (!patches_[seed].taken) {
                parts.push_back(grow_part(patches_[seed]));
            }
        }
        return {std::move(parts), std::move(reversed_)};
    }

private:
    static constexpr std::uint32_t no_patch = std::numeric_limits<std::uint32_t>::max();

    /// For each edge that a growing part leaves open, the half-edges that are still unanswered.
    using OpenEdges = std::map<std::uint32_t, std::vector<HalfEdge>>;

    /// As `direction_of`, once the reversals decided so far are made.
    [[nodiscard]] int direction(HalfEdge half) const {
        return direction_of(half, mesh_.triangles) * (reversed_[face_of(half)] ? -1 : 1);
    }

    Patch grow_patch(std::uint32_t seed) {
        Part part;
        const auto add = [&](std::uint32_t face) {
            patch_of_[face] = patches_.size();
            part.faces.push_back(face);
        };
        add(seed);
        for (std::size_t i = 0; i < 3 * part.faces.size(); ++i) {
            const HalfEdge half = 3 * part.faces[i / 3] + i % 3;
            const auto uses = edges_.uses(edges_.edge_of(half));
            if (uses.size() != 2) {
                part.rim.push_back(half);
                continue;
            }
            const HalfEdge other = uses[0] == half ? uses[1] : uses[0];
            const bool clash = direction(half) == direction(other);
            if (patch_of_[face_of(other)] == no_patch) {
                reversed_[face_of(other)] = clash;
                add(face_of(other));
            } else if (clash) {
                part.two_sided = false;
            }
        }
        return {.part = std::move(part)};
    }

    void follow_majority(Patch& patch) {
        double reversed_area = 0;
        for (const std::uint32_t face : patch.part.faces) {
            const double area = length(area_vector(mesh_.positions, mesh_.triangles[face]));
            patch.area += area;
            reversed_area += reversed_[face] ? area : 0;
        }
        if (reversed_area > patch.area / 2) {
            reverse(patch);
        }
    }

    void reverse(const Patch& patch) {
        for (const std::uint32_t face : patch.part.faces) {
            reversed_[face].flip();
        }
    }

    Part grow_part(Patch& seed) {
        Part part;
        OpenEdges open;
        std::vector<std::uint32_t> to_close;
        const auto absorb = [&](Patch& patch) {
            patch.taken = true;
            part.faces.insert(part.faces.end(), patch.part.faces.begin(), patch.part.faces.end());
            part.two_sided &= patch.part.two_sided;
            for (const HalfEdge half : patch.part.rim) {
                open_or_answer(half, open[edges_.edge_of(half)]);
                to_close.push_back(edges_.edge_of(half));
            }
        };
        absorb(seed);
        while (!to_close.empty()) {
            const std::vector<HalfEdge>& unanswered = open[to_close.back()];
            to_close.pop_back();
            if (const auto partner =
                    unanswered.empty() ? std::nullopt : find_partner(unanswered.back())) {
                Patch& patch = patches_[patch_of_[face_of(*partner)]];
                if (direction(*partner) == direction(unanswered.back())) {
                    reverse(patch);
                }
                absorb(patch);
            }
        }
        for (const auto& [edge, unanswered] : open) {
            part.rim.insert(part.rim.end(), unanswered.begin(), unanswered.end());
        }
        return part;
    }

    void open_or_answer(HalfEdge half, std::vector<HalfEdge>& unanswered) const {
        if (!unanswered.empty() && direction(unanswered.back()) != direction(half)) {
            unanswered.pop_back();
        } else {
            unanswered.push_back(half);
        }
    }

    /// The free half-edge that best continues the surface: one that is already wound to fit, and of
    /// those the first met on turning about the edge through the inside of the body.
    [[nodiscard]] std::optional<HalfEdge> find_partner(HalfEdge half) const {
        std::optional<HalfEdge> best;
        std::pair<bool, double> lowest_cost;
        for (const HalfEdge other : edges_.uses(edges_.edge_of(half))) {
            const Patch& patch = patches_[patch_of_[face_of(other)]];
            if (patch.taken || !patch.part.two_sided) {
                continue;
            }
            const std::pair cost{direction(other) == direction(half), inner_angle(half, other)};
            if (!best || cost < lowest_cost) {
                best = other;
                lowest_cost = cost;
            }
        }
        return best;
    }

    /// The angle from the back of one face to another on the same edge. For faces that coincide,
    /// up to rounding, it is a full turn.
    [[nodiscard]] double inner_angle(HalfEdge from, HalfEdge to) const {
        const auto corner = [&](HalfEdge half, std::uint32_t step) {
            return mesh_.positions[mesh_.triangles[face_of(half)][(half + step) % 3]];
        };
        const Vec3d origin = corner(from, 0);
        const Vec3d axis =
            normalize(corner(from, 1) - origin) * (reversed_[face_of(from)] ? 1 : -1);
        const Vec3d a = cross(axis, corner(from, 2) - origin);
        const Vec3d b = cross(axis, corner(to, 2) - origin);
        const double angle = std::atan2(dot(cross(a, b), axis), dot(a, b));
        return angle > 1e-4 ? angle : angle + 2 * std::numbers::pi;
    }

    const Mesh& mesh_;
    const Edges& edges_;
    std::vector<Patch> patches_;
    std::vector<std::uint32_t> patch_of_;
    std::vector<bool> reversed_;
};

}  // namespace

Partition find_parts(const Mesh& mesh, const Edges& edges) {
    return PartFinder(mesh, edges).find();
}

}  // namespace pellucid
