#include "core/geometry/subdivision.h"

#include <fmt/core.h>
#include <opensubdiv/far/primvarRefiner.h>
#include <opensubdiv/far/topologyDescriptor.h>

#include <memory>
#include <span>

#include "core/error.h"
#include "core/geometry/mesh_edit.h"
#include "core/geometry/weld.h"

namespace pellucid {
namespace {

namespace Far = OpenSubdiv::Far;
namespace Sdc = OpenSubdiv::Sdc;

constexpr double usual_triangles = 4e5;
constexpr double most_triangles = 2e7;
constexpr int most_usual_levels = 6;

/// A position or a UV, with the members that OpenSubdiv calls.
struct Value {
    Vec3d sum;

    // NOLINTBEGIN(readability-identifier-naming)
    void Clear() { sum = {}; }
    void AddWithWeight(const Value& other, double weight) { sum += other.sum * weight; }
    // NOLINTEND(readability-identifier-naming)
};

/// The control mesh as OpenSubdiv takes it: welded, and with no face that repeats a vertex.
struct Cage {
    std::vector<Value> positions;
    std::vector<Value> uvs;
    std::vector<int> face_sizes;
    std::vector<int> position_indices;
    std::vector<int> uv_indices;

    explicit Cage(const PolygonMesh& control) {
        for (const Vec3d position : control.positions) {
            positions.push_back({position});
        }
        for (const Vec2 uv : control.uvs) {
            uvs.push_back({{uv.x, uv.y, 0}});
        }
        uvs.emplace_back();  // For corners that have none.

        const std::vector<std::uint32_t> welded = first_equal_positions(control.positions);
        std::span<const PolygonMesh::Corner> face = control.corners;
        for (const std::uint32_t size : control.face_sizes) {
            const std::size_t start = position_indices.size();
            for (std::uint32_t i = 0; i < size; ++i) {
                if (welded[face[i].position] != welded[face[(i + 1) % size].position]) {
                    position_indices.push_back(static_cast<int>(welded[face[i].position]));
                    uv_indices.push_back(
                        static_cast<int>(std::min<std::size_t>(face[i].uv, uvs.size() - 1)));
                }
            }
            if (const std::size_t kept = position_indices.size() - start; kept >= 3) {
                face_sizes.push_back(static_cast<int>(kept));
            } else {
                position_indices.resize(start);
                uv_indices.resize(start);
            }
            face = face.subspan(size);
        }
    }
};

std::unique_ptr<Far::TopologyRefiner> make_refiner(const Cage& cage, Subdivision scheme) {
    Far::TopologyDescriptor::FVarChannel uvs;
    uvs.numValues = static_cast<int>(cage.uvs.size());
    uvs.valueIndices = cage.uv_indices.data();
    Far::TopologyDescriptor topology;
    topology.numVertices = static_cast<int>(cage.positions.size());
    topology.numFaces = static_cast<int>(cage.face_sizes.size());
    topology.numVertsPerFace = cage.face_sizes.data();
    topology.vertIndicesPerFace = cage.position_indices.data();
    topology.numFVarChannels = 1;
    topology.fvarChannels = &uvs;

    Sdc::Options rules;
    rules.SetVtxBoundaryInterpolation(Sdc::Options::VTX_BOUNDARY_EDGE_AND_CORNER);
    rules.SetFVarLinearInterpolation(Sdc::Options::FVAR_LINEAR_BOUNDARIES);
    using Factory = Far::TopologyRefinerFactory<Far::TopologyDescriptor>;
    std::unique_ptr<Far::TopologyRefiner> refiner(Factory::Create(
        topology, {scheme == Subdivision::loop ? Sdc::SCHEME_LOOP : Sdc::SCHEME_CATMARK, rules}));
    if (!refiner) {
        throw InputError("OpenSubdiv cannot take this mesh; clean it, or leave it undivided");
    }
    return refiner;
}

int choose_levels(const Cage& cage, Subdivision scheme, std::optional<int> asked) {
    const auto triangles_after = [&](int levels) {
        const std::size_t once = scheme == Subdivision::loop ? 4 * cage.face_sizes.size()
                                                             : 2 * cage.position_indices.size();
        return static_cast<double>(once) * std::pow(4.0, levels - 1);
    };
    int levels = asked.value_or(most_usual_levels);
    while (!asked && levels > 1 && triangles_after(levels) > usual_triangles) {
        --levels;
    }
    if (triangles_after(levels) > most_triangles) {
        throw InputError(fmt::format(
            R"(this makes {:.0f} triangles, and the limit is {:.0f}; give fewer "levels")",
            triangles_after(levels), most_triangles));
    }
    return levels;
}

/// `positions` and `uvs` are those of the refiner's last level.
PolygonMesh limit_surface(const Far::TopologyRefiner& refiner, const std::vector<Value>& positions,
                          const std::vector<Value>& uvs, bool has_uvs) {
    const Far::PrimvarRefinerReal<double> primvars(refiner);
    std::vector<Value> points(positions.size());
    std::vector<Value> first_tangents(positions.size());
    std::vector<Value> second_tangents(positions.size());
    std::vector<Value> limit_uvs(uvs.size());
    primvars.Limit(positions, points, first_tangents, second_tangents);
    primvars.LimitFaceVarying(uvs, limit_uvs);

    PolygonMesh surface;
    for (std::size_t i = 0; i < points.size(); ++i) {
        surface.positions.push_back(points[i].sum);
        surface.normals.push_back(cross(first_tangents[i].sum, second_tangents[i].sum));
    }
    for (const Value& uv : limit_uvs) {
        surface.uvs.push_back({static_cast<float>(uv.sum.x), static_cast<float>(uv.sum.y)});
    }
    const Far::TopologyLevel& level = refiner.GetLevel(refiner.GetMaxLevel());
    for (int face = 0; face < level.GetNumFaces(); ++face) {
        const Far::ConstIndexArray vertices = level.GetFaceVertices(face);
        for (int i = 0; i < vertices.size(); ++i) {
            const auto vertex = static_cast<std::uint32_t>(vertices[i]);
            const auto uv = static_cast<std::uint32_t>(level.GetFaceFVarValues(face)[i]);
            surface.corners.push_back({vertex, vertex, has_uvs ? uv : PolygonMesh::Corner::absent});
        }
        surface.face_sizes.push_back(vertices.size());
    }
    return surface;
}

}  // namespace

Mesh subdivide(PolygonMesh control, Subdivision scheme, std::optional<int> levels) {
    if (scheme == Subdivision::loop) {
        control = polygons_of(triangulate(std::move(control)), false);
    }
    Cage cage(control);
    if (cage.face_sizes.empty()) {
        throw InputError("every face has collapsed, so there is no surface to subdivide");
    }
    const std::unique_ptr<Far::TopologyRefiner> refiner = make_refiner(cage, scheme);
    Far::TopologyRefiner::UniformOptions options(choose_levels(cage, scheme, levels));
    options.fullTopologyInLastLevel = true;  // The limit needs it.
    refiner->RefineUniform(options);

    const Far::PrimvarRefinerReal<double> primvars(*refiner);
    for (int level = 1; level <= refiner->GetMaxLevel(); ++level) {
        std::vector<Value> positions(refiner->GetLevel(level).GetNumVertices());
        std::vector<Value> uvs(refiner->GetLevel(level).GetNumFVarValues());
        primvars.Interpolate(level, cage.positions, positions);
        primvars.InterpolateFaceVarying(level, cage.uvs, uvs);
        cage.positions = std::move(positions);
        cage.uvs = std::move(uvs);
    }
    const bool has_uvs = std::ranges::any_of(
        control.corners,
        [](const PolygonMesh::Corner& corner) { return corner.uv != PolygonMesh::Corner::absent; });
    Mesh mesh = triangulate(limit_surface(*refiner, cage.positions, cage.uvs, has_uvs));
    remove_unused_positions(mesh);
    return mesh;
}

}  // namespace pellucid
