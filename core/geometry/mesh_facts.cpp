#include "core/geometry/mesh_facts.h"

#include "core/geometry/edges.h"
#include "core/geometry/weld.h"

namespace pellucid {

MeshFacts measure(const Mesh& mesh) {
    MeshFacts facts = measure_size(mesh.positions, mesh.triangles);
    facts.boundary_edges = Edges(welded_triangles(mesh), mesh.positions.size()).boundary().size();
    return facts;
}

MeshFacts measure_size(std::span<const Vec3d> positions, std::span<const Triangle> triangles) {
    MeshFacts facts;
    facts.triangles = triangles.size();
    for (const Triangle& triangle : triangles) {
        for (const std::uint32_t vertex : triangle) {
            facts.bounds.include(positions[vertex]);
        }
        const Vec3d area = area_vector(positions, triangle);
        facts.area += length(area);
        // The volume is a sum of signed pyramids with a common apex. One on the mesh keeps the
        // terms small however far away the origin is.
        const Vec3d apex = positions[triangles[0][0]];
        facts.volume += dot(area, positions[triangle[0]] - apex) / 3;
    }
    return facts;
}

}  // namespace pellucid
