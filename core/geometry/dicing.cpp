#include "core/geometry/dicing.h"

#include "core/geometry/edges.h"
#include "core/geometry/mesh_facts.h"

// NOLINTBEGIN(misc-no-recursion): every few levels halve the edges.

namespace pellucid {
namespace {

constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

Vec3d midway(Vec3d a, Vec3d b) { return (a + b) * 0.5; }

/// The squared length of an edge that is too long, and 0 for any other.
double excess(Vec3d a, Vec3d b, const EdgeLength& edge_length) {
    const double squared = squared_length(b - a);
    return squared > square(edge_length(midway(a, b))) ? squared : 0;
}

/// Edge i runs from corner i to the next. Stops adding to `count` once that is past `limit`.
void count_pieces(const std::array<Vec3d, 3>& p, const std::array<double, 3>& excesses,
                  const EdgeLength& edge_length, std::size_t limit, std::size_t& count) {
    const auto i = std::ranges::max_element(excesses) - excesses.begin();
    if (excesses[i] == 0 || count > limit) {
        ++count;
        return;
    }
    const auto j = (i + 1) % 3;
    const auto k = (i + 2) % 3;
    const Vec3d middle = midway(p[i], p[j]);
    const double median = excess(middle, p[k], edge_length);
    count_pieces({p[i], middle, p[k]}, {excess(p[i], middle, edge_length), median, excesses[k]},
                 edge_length, limit, count);
    count_pieces({middle, p[j], p[k]}, {excess(middle, p[j], edge_length), excesses[j], median},
                 edge_length, limit, count);
}

/// Dices one face after another. Faces share the positions along their edges, but each has corners
/// of its own, so UV seams and hard edges need no special care.
class Dicer {
public:
    Dicer(const Mesh& mesh, const EdgeLength& edge_length)
        : base_(mesh),
          edge_length_(edge_length),
          edges_(mesh.triangles, mesh.positions.size()),
          first_position_(edges_.size(), none) {
        out_.positions = mesh.positions;
    }

    Diced run() && {
        const std::size_t first_cap = base_.triangles.size() - base_.cap_count;
        for (std::uint32_t face = 0; face < base_.triangles.size(); ++face) {
            is_cap_ = face >= first_cap;
            const std::size_t before = out_.triangles.size();
            dice_face(face);
            out_.cap_count += is_cap_ ? out_.triangles.size() - before : 0;
        }
        for (Vec3& normal : out_.normals) {
            normal = normalize_or(normal, {});
        }
        if (base_.uv_triangles.empty()) {
            out_.uvs = {};
        } else {
            out_.uv_triangles = out_.normal_triangles;
        }
        return {std::move(out_), std::move(parents_)};
    }

private:
    /// Of the face in hand. An edge is known by the corner at its middle, or is `none` if whole.
    struct Corner {
        std::uint32_t position = 0;
        std::uint32_t start = none;  // Of the edge that it halves.
        std::array<std::uint32_t, 2> halves{none, none};
        double excess = 0;
    };

    std::uint32_t add_corner(const Corner& corner, Vec3 normal, Vec2 uv) {
        corners_.push_back(corner);
        out_.normals.push_back(normal);
        out_.uvs.push_back(uv);
        return corners_.size() - 1;
    }

    /// Halves an edge as often as it needs. Its positions are numbered from `next` on, and are made
    /// unless the face across the edge has made them.
    std::uint32_t divide(std::uint32_t a, std::uint32_t b, std::uint32_t& next) {
        const std::array ends{corners_[a].position, corners_[b].position};
        const Vec3d from = out_.positions[ends[0]];
        const Vec3d to = out_.positions[ends[1]];
        const double squared = excess(from, to, edge_length_);
        if (squared == 0) {
            return none;
        }
        if (next == out_.positions.size()) {
            out_.positions.push_back(midway(from, to));
            parents_.push_back(ends);
        }
        const auto blend = [&](const auto& values) {
            return (values[first_corner_ + a] + values[first_corner_ + b]) * 0.5F;
        };
        const std::uint32_t middle = add_corner({.position = next++, .start = a, .excess = squared},
                                                blend(out_.normals), blend(out_.uvs));
        const std::array halves{divide(a, middle, next), divide(middle, b, next)};
        corners_[middle].halves = halves;
        return middle;
    }

    std::uint32_t divide_base_edge(std::uint32_t face, std::uint32_t from) {
        std::uint32_t& first = first_position_[edges_.edge_of(3 * face + from)];
        if (first == none && is_cap_) {
            return none;
        }
        first = first == none ? out_.positions.size() : first;
        std::uint32_t next = first;
        const std::uint32_t to = (from + 1) % 3;
        return direction_of(3 * face + from, base_.triangles) > 0 ? divide(from, to, next)
                                                                  : divide(to, from, next);
    }

    void dice_face(std::uint32_t face) {
        corners_.clear();
        first_corner_ = out_.normals.size();
        const Vec3 flat =
            to_float(normalize_or(area_vector(base_.positions, base_.triangles[face]), {}));
        for (int i = 0; i < 3; ++i) {
            const Vec3 normal = base_.normal_triangles.empty()
                                    ? flat
                                    : base_.normals[base_.normal_triangles[face][i]];
            add_corner(
                {base_.triangles[face][i]}, normal == Vec3{} ? flat : normal,
                base_.uv_triangles.empty() ? Vec2{} : base_.uvs[base_.uv_triangles[face][i]]);
        }
        split({0, 1, 2},
              {divide_base_edge(face, 0), divide_base_edge(face, 1), divide_base_edge(face, 2)});
    }

    void split(Triangle at, std::array<std::uint32_t, 3> edges) {
        const auto i = std::ranges::max_element(edges, {},
                                                [&](std::uint32_t edge) {
                                                    return edge == none ? 0 : corners_[edge].excess;
                                                }) -
                       edges.begin();
        const std::uint32_t middle = edges[i];
        if (middle == none) {
            out_.triangles.push_back(
                {corners_[at[0]].position, corners_[at[1]].position, corners_[at[2]].position});
            out_.normal_triangles.push_back(
                {first_corner_ + at[0], first_corner_ + at[1], first_corner_ + at[2]});
            return;
        }
        const auto j = (i + 1) % 3;
        const auto k = (i + 2) % 3;
        std::array halves = corners_[middle].halves;
        if (corners_[middle].start != at[i]) {
            std::swap(halves[0], halves[1]);
        }
        std::uint32_t next = out_.positions.size();
        const std::uint32_t median = is_cap_ ? none : divide(middle, at[k], next);
        split({at[i], middle, at[k]}, {halves[0], median, edges[k]});
        split({middle, at[j], at[k]}, {halves[1], edges[j], median});
    }

    const Mesh& base_;
    const EdgeLength& edge_length_;
    Edges edges_;
    std::vector<std::uint32_t> first_position_;  // By edge of the base.
    Mesh out_;
    std::vector<std::array<std::uint32_t, 2>> parents_;

    std::vector<Corner> corners_;
    std::uint32_t first_corner_ = 0;  // Where `corners_` starts among the normals and UVs.
    bool is_cap_ = false;
};

}  // namespace

Diced dice(const Mesh& mesh, const EdgeLength& edge_length) {
    return Dicer(mesh, edge_length).run();
}

std::size_t count_diced(const Mesh& mesh, const EdgeLength& edge_length, std::size_t limit) {
    std::size_t count = 0;
    for (std::size_t face = 0; face + mesh.cap_count < mesh.triangles.size() && count <= limit;
         ++face) {
        const auto [a, b, c] = mesh.triangles[face];
        const std::array p{mesh.positions[a], mesh.positions[b], mesh.positions[c]};
        count_pieces(p,
                     {excess(p[0], p[1], edge_length), excess(p[1], p[2], edge_length),
                      excess(p[2], p[0], edge_length)},
                     edge_length, limit, count);
    }
    return count;
}

}  // namespace pellucid

// NOLINTEND(misc-no-recursion)
