#include "core/geometry/test_piece.h"

#include "core/geometry/goldfish.h"
#include "core/geometry/mesh_facts.h"
#include "core/geometry/mesh_normals.h"

namespace pellucid {
namespace {

constexpr std::uint32_t body_rings = 68;
constexpr std::uint32_t fin_rings = 18;
constexpr std::uint32_t rim_size = 520;  // Vertices round the outline.

/// One circle of vertices in the disc that is wrapped over a flank.
struct Ring {
    double radius;  // As `goldfish_surface` takes it.
    std::uint32_t size;
    std::uint32_t first;  // The index of its first vertex.

    /// A whole lap of `size` steps leads back to the first.
    [[nodiscard]] std::uint32_t vertex(std::uint32_t step) const {
        return first + (step == size ? 0 : step);
    }
};

std::vector<Ring> make_rings() {
    std::vector<Ring> rings{{.radius = 0, .size = 1, .first = 0}};
    const auto add = [&](double radius, std::uint32_t size) {
        rings.push_back({radius, size, rings.back().first + rings.back().size});
    };
    for (std::uint32_t i = 1; i <= body_rings; ++i) {
        // Sizes follow the circumference on a sphere, which keeps the triangles even.
        const double radius = static_cast<double>(i) / body_rings;
        add(radius, std::lround(350 * std::sin(radians(80 * radius))));
    }
    for (std::uint32_t i = 1; i <= fin_rings; ++i) {
        add(1 + static_cast<double>(i) / fin_rings, rim_size);
    }
    add(2.5, rim_size);
    add(3.0, rim_size);
    return rings;
}

/// Fills the gap between two rings, always stepping along the one that lags behind.
void stitch(const Ring& inner, const Ring& outer, std::vector<Triangle>& triangles) {
    const std::uint32_t inner_steps = inner.size == 1 ? 0 : inner.size;
    for (std::uint32_t i = 0, o = 0; i < inner_steps || o < outer.size;) {
        if (i == inner_steps || (2 * o + 1) * inner.size <= (2 * i + 1) * outer.size) {
            triangles.push_back({inner.vertex(i), outer.vertex(o), outer.vertex(o + 1)});
            ++o;
        } else {
            triangles.push_back({inner.vertex(i), outer.vertex(o), inner.vertex(i + 1)});
            ++i;
        }
    }
}

}  // namespace

Mesh make_test_piece() {
    const std::vector<Ring> rings = make_rings();
    const std::uint32_t rim_first = rings.back().first;
    const std::uint32_t flank_size = rim_first + rim_size;

    // The front flank's vertices come first, then the back's, which borrows the front's rim.
    Mesh mesh;
    mesh.positions.resize(flank_size + rim_first);
    mesh.uvs.resize(2 * flank_size);
    const auto behind = [&](std::uint32_t vertex) {
        return vertex < rim_first ? vertex + flank_size : vertex;
    };
    for (std::size_t r = 0; r < rings.size(); ++r) {
        const Ring& ring = rings[r];
        const double uv_radius =
            0.24 * static_cast<double>(r) / static_cast<double>(rings.size() - 1);
        for (std::uint32_t step = 0; step < ring.size; ++step) {
            const double degrees = 360.0 * step / ring.size;
            const std::uint32_t vertex = ring.vertex(step);
            const auto [front, back] = goldfish_surface(ring.radius, degrees);
            mesh.positions[behind(vertex)] = back;
            mesh.positions[vertex] = front;

            const auto u = static_cast<float>(uv_radius * std::cos(radians(degrees)));
            const auto v = static_cast<float>(uv_radius * std::sin(radians(degrees)));
            mesh.uvs[vertex] = {0.25F + u, 0.5F + v};
            mesh.uvs[vertex + flank_size] = {0.75F - u, 0.5F + v};
        }
    }

    std::vector<Triangle> flank;
    for (std::size_t r = 1; r < rings.size(); ++r) {
        stitch(rings[r - 1], rings[r], flank);
    }
    mesh.triangles = flank;
    mesh.uv_triangles = flank;
    for (const auto& [a, b, c] : flank) {
        mesh.triangles.push_back({behind(a), behind(c), behind(b)});
        mesh.uv_triangles.push_back({a + flank_size, c + flank_size, b + flank_size});
    }

    const Vec3d centre = measure_size(mesh.positions, mesh.triangles).bounds.centre();
    for (Vec3d& position : mesh.positions) {
        position += -centre;
    }
    compute_smooth_normals(mesh);
    return mesh;
}

}  // namespace pellucid
