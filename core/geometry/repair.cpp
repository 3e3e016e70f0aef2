#include "core/geometry/repair.h"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "core/error.h"
#include "core/geometry/caps.h"
#include "core/geometry/closed_surface.h"
#include "core/geometry/duplicate_faces.h"
#include "core/geometry/edges.h"
#include "core/geometry/mesh_edit.h"
#include "core/geometry/mesh_facts.h"
#include "core/geometry/parts.h"
#include "core/geometry/weld.h"

namespace pellucid {
namespace {

/// As a share of the mesh's largest extent: some ten roundings of a 32-bit coordinate.
constexpr double widest_crack = 1e-6;

/// Mean thicknesses, as shares of a part's own extent, below which it is taken to be flat. An open
/// part gets the wider margin, since a sheet written with few digits is slightly crumpled.
constexpr double thinnest_closed_part = 1e-7;
constexpr double thinnest_open_part = 1e-4;

std::size_t remove_collapsed_faces(Mesh& mesh) {
    std::vector<bool> collapsed(mesh.triangles.size());
    std::transform(mesh.triangles.begin(), mesh.triangles.end(), collapsed.begin(),
                   repeats_a_vertex);
    return remove_triangles(mesh, collapsed);
}

std::size_t weld_cracks(Mesh& mesh, const Edges& edges) {
    std::vector<std::uint32_t> vertices;
    for (const HalfEdge half : edges.boundary()) {
        vertices.push_back(start_of(half, mesh.triangles));
        vertices.push_back(end_of(half, mesh.triangles));
    }
    if (vertices.empty()) {
        return 0;
    }
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    const double extent = max_component(measure_size(mesh.positions, mesh.triangles).bounds.size());
    return weld_nearby(mesh, vertices, widest_crack * extent);
}

/// Welds, drops the faces that add nothing, and returns the edges of what is left.
Edges tidy(Mesh& mesh, Repairs& repairs) {
    mesh.triangles = welded_triangles(mesh);
    repairs.collapsed_faces = remove_collapsed_faces(mesh);
    Edges edges(mesh.triangles, mesh.positions.size());
    const auto remove_duplicates = [&] {
        if (const auto count =
                remove_triangles(mesh, find_duplicate_faces(mesh.triangles, edges))) {
            repairs.duplicate_faces += count;
            edges = Edges(mesh.triangles, mesh.positions.size());
        }
    };
    remove_duplicates();  // First, since a doubled face hides the crack beside it.
    repairs.welded_vertices = weld_cracks(mesh, edges);
    if (repairs.welded_vertices > 0) {
        repairs.collapsed_faces += remove_collapsed_faces(mesh);
        edges = Edges(mesh.triangles, mesh.positions.size());
        remove_duplicates();
    }
    return edges;
}

/// A part, wound consistently and capped.
struct Shell {
    std::vector<std::uint32_t> faces;
    std::vector<Triangle> triangles;  // Those of `faces`, then the caps.
    std::size_t holes = 0;
    MeshFacts facts;
    bool is_cavity = false;

    [[nodiscard]] bool is_wound_inward() const { return facts.volume < 0; }

    [[nodiscard]] bool encloses_volume() const {
        const double thinnest = holes > 0 ? thinnest_open_part : thinnest_closed_part;
        // Two faces are a quad, which is a sheet even if it is bent.
        return faces.size() > 2 && 2 * std::abs(facts.volume) >
                                       thinnest * max_component(facts.bounds.size()) * facts.area;
    }
};

Shell make_shell(const Mesh& mesh, Part part, const std::vector<bool>& reversed) {
    Shell shell;
    shell.faces = std::move(part.faces);
    shell.triangles.reserve(shell.faces.size() + part.rim.size());
    for (const std::uint32_t face : shell.faces) {
        const auto [a, b, c] = mesh.triangles[face];
        shell.triangles.push_back(reversed[face] ? Triangle{a, c, b} : Triangle{a, b, c});
    }
    if (part.two_sided) {
        std::vector<DirectedEdge> rim;
        for (const HalfEdge half : part.rim) {
            const std::uint32_t a = start_of(half, mesh.triangles);
            const std::uint32_t b = end_of(half, mesh.triangles);
            rim.push_back(reversed[face_of(half)] ? DirectedEdge{b, a} : DirectedEdge{a, b});
        }
        const Caps caps = cap_holes(mesh.positions, rim);
        shell.triangles.insert(shell.triangles.end(), caps.triangles.begin(), caps.triangles.end());
        shell.holes = caps.holes;
    }
    shell.facts = measure_size(mesh.positions, shell.triangles);
    return shell;
}

/// The parts that can hold a medium. Throws if there are none, or if the main surface is one-sided
/// and so cannot be passed over as a scrap.
std::vector<Shell> make_shells(const Mesh& mesh, std::vector<Part> parts,
                               const std::vector<bool>& reversed) {
    std::vector<Shell> shells;
    double shell_area = 0;
    double one_sided_area = 0;
    for (Part& part : parts) {
        const bool two_sided = part.two_sided;
        Shell shell = make_shell(mesh, std::move(part), reversed);
        if (!two_sided) {
            one_sided_area += shell.facts.area;
        } else if (shell.encloses_volume()) {
            shell_area += shell.facts.area;
            shells.push_back(std::move(shell));
        }
    }
    if (one_sided_area > shell_area) {
        throw InputError(
            "the surface is one-sided, like a Moebius strip, so it has no inside; "
            "remesh it as a solid, or give it an opaque material");
    }
    if (shells.empty()) {
        throw InputError(
            "the surface is a sheet that encloses no volume; give it a thickness, or "
            "an opaque material");
    }
    return shells;
}

/// A cavity lies wholly inside a solid that is wound the other way. Only their relative winding
/// counts, so a hollow body that is reversed as a whole stays hollow.
void mark_cavities(std::span<const Vec3d> positions, std::vector<Shell>& shells) {
    // Largest first, so that a shell is known to be solid before any inside it is looked at.
    std::ranges::stable_sort(shells, {},
                             [](const Shell& shell) { return -std::abs(shell.facts.volume); });
    std::array<std::vector<std::size_t>, 2> solids;  // Wound outward, and inward.
    std::vector<std::optional<ClosedSurface>> enclosures(shells.size());
    for (std::size_t inner = 0; inner < shells.size(); ++inner) {
        Shell& shell = shells[inner];
        const auto surrounds_shell = [&](std::size_t outer) {
            const BoundsD& bounds = shells[outer].facts.bounds;
            if (!bounds.contains(shell.facts.bounds.low) ||
                !bounds.contains(shell.facts.bounds.high)) {
                return false;
            }
            if (!enclosures[outer]) {
                enclosures[outer].emplace(positions, shells[outer].triangles);
            }
            const auto is_inside = [&](auto vertex) {
                return enclosures[outer]->contains(positions[vertex]);
            };
            return std::ranges::all_of(shell.triangles, [&](Triangle triangle) {
                return std::ranges::all_of(triangle, is_inside);
            });
        };
        const std::size_t winding = shell.is_wound_inward() ? 1 : 0;
        shell.is_cavity = std::ranges::any_of(solids[1 - winding], surrounds_shell);
        if (!shell.is_cavity) {
            solids[winding].push_back(inner);
        }
    }
}

}  // namespace

Repairs close_body(Mesh& mesh) {
    Repairs repairs;
    Partition partition = find_parts(mesh, tidy(mesh, repairs));
    std::vector<Shell> shells = make_shells(mesh, std::move(partition.parts), partition.reversed);
    mark_cavities(mesh.positions, shells);

    std::vector<bool> stray(mesh.triangles.size(), true);
    std::vector<Triangle> caps;
    for (const Shell& shell : shells) {
        const bool inside_out = shell.is_wound_inward() != shell.is_cavity;
        for (const std::uint32_t face : shell.faces) {
            stray[face] = false;
            if (partition.reversed[face] != inside_out) {
                flip_triangle(mesh, face);
                ++repairs.turned_faces;
            }
        }
        for (const auto& [a, b, c] : std::span(shell.triangles).subspan(shell.faces.size())) {
            caps.push_back(inside_out ? Triangle{a, c, b} : Triangle{a, b, c});
        }
        repairs.capped_holes += shell.holes;
    }
    repairs.stray_faces = remove_triangles(mesh, stray);
    turn_normals_outward(mesh);
    append_caps(mesh, caps);
    remove_unused_positions(mesh);
    return repairs;
}

void weld_surface(Mesh& mesh) {
    Repairs repairs;
    tidy(mesh, repairs);
    remove_unused_positions(mesh);
}

std::string describe(const Repairs& repairs) {
    std::string line;
    const auto tell = [&](std::string_view verb, std::size_t count, std::string_view one,
                          std::string_view many) {
        if (count > 0) {
            line += fmt::format("{}{} {} {}", line.empty() ? "" : ", ", verb, count,
                                count == 1 ? one : many);
        }
    };
    tell("welded", repairs.welded_vertices, "vertex across a crack", "vertices across cracks");
    tell("dropped", repairs.collapsed_faces, "collapsed face", "collapsed faces");
    tell("dropped", repairs.duplicate_faces, "duplicate face", "duplicate faces");
    tell("dropped", repairs.stray_faces, "face that encloses nothing",
         "faces that enclose nothing");
    tell("turned", repairs.turned_faces, "face outward", "faces outward");
    tell("capped", repairs.capped_holes, "hole", "holes");
    return line;
}

}  // namespace pellucid
