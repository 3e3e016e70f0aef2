#include "core/io/gltf/polygons.h"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <numeric>
#include <set>

#include "core/io/gltf/accessor.h"
#include "core/io/gltf/nodes.h"
#include "core/io/mesh_limits.h"

namespace pellucid {
namespace {

/// One primitive, as one node shows it.
struct Draw {
    int node;
    const tinygltf::Primitive* primitive;
    int material;
};

/// From the accessors' lengths alone. Instances are copied, so a small file can ask for any number.
void require_few_copies(const GltfFile& file, std::span<const Draw> draws) {
    std::size_t total = 0;
    for (const Draw& draw : draws) {
        const tinygltf::Primitive& primitive = *draw.primitive;
        const int order =
            primitive.indices >= 0 ? primitive.indices : primitive.attributes.at("POSITION");
        const std::size_t corners = file.model->accessors[order].count;
        const std::size_t triangles = primitive.mode == TINYGLTF_MODE_TRIANGLES
                                          ? corners / 3
                                          : std::max<std::size_t>(corners, 2) - 2;
        total += triangles * count_instances(file, draw.node);
        require_few_triangles(total);
    }
}

std::vector<Draw> draws_of(const GltfFile& file, const GltfPart& part) {
    std::vector<Draw> draws;
    std::vector<bool> is_wanted(file.nodes.size());
    for (const int index : file.shown) {
        const std::optional<int> parent = file.nodes[index].parent;
        is_wanted[index] = part.node.value_or(index) == index || (parent && is_wanted[*parent]);
        const int mesh = file.model->nodes[index].mesh;
        if (!is_wanted[index] || mesh < 0) {
            continue;
        }
        for (const tinygltf::Primitive& primitive : file.model->meshes[mesh].primitives) {
            const int material = primitive.material >= 0
                                     ? primitive.material
                                     : static_cast<int>(file.material_names.size()) - 1;
            if (primitive.mode >= TINYGLTF_MODE_TRIANGLES &&
                primitive.attributes.contains("POSITION") &&
                part.material.value_or(material) == material) {
                draws.push_back({index, &primitive, material});
            }
        }
    }
    require_few_copies(file, draws);
    return draws;
}

std::vector<Triangle> triangles_of(const tinygltf::Model& model,
                                   const tinygltf::Primitive& primitive, std::size_t vertices) {
    std::vector<std::uint32_t> order(vertices);
    std::iota(order.begin(), order.end(), 0);
    if (primitive.indices >= 0) {
        const Accessor indices(model, primitive.indices, 1);
        indices.require_indices(vertices, "vertices");
        order.resize(indices.size());
        for (std::size_t i = 0; i < order.size(); ++i) {
            order[i] = static_cast<std::uint32_t>(indices[i][0]);
        }
    }
    const bool is_list = primitive.mode == TINYGLTF_MODE_TRIANGLES;
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN || (is_list && order.size() % 3 != 0)) {
        throw InputError(fmt::format("a primitive of mode {} has {} corners; export the file again",
                                     primitive.mode, order.size()));
    }
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i + 2 < order.size(); i += is_list ? 3 : 1) {
        const std::size_t odd = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP ? i % 2 : 0;
        triangles.push_back({order[primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i],
                             order[i + 1 + odd], order[i + 2 - odd]});
    }
    return triangles;
}

/// An attribute of three numbers with its morph targets added. Empty if there is none.
std::vector<Vec3d> morphed(const tinygltf::Model& model, const Draw& draw, const std::string& name,
                           std::size_t count) {
    std::vector<Vec3d> values;
    const auto add = [&](const std::map<std::string, int>& attributes, double weight) {
        if (weight != 0 && attributes.contains(name)) {
            const Accessor source(model, attributes.at(name), 3, count);
            values.resize(count);
            for (std::size_t i = 0; i < count; ++i) {
                values[i] += source.vector(i) * weight;
            }
        }
    };
    add(draw.primitive->attributes, 1);
    const tinygltf::Node& node = model.nodes[draw.node];
    const auto& weights = node.weights.empty() ? model.meshes[node.mesh].weights : node.weights;
    const auto& targets = draw.primitive->targets;
    for (std::size_t i = 0; i < std::min(weights.size(), targets.size()) && !values.empty(); ++i) {
        add(targets[i], weights[i]);
    }
    return values;
}

/// To the world, for each vertex: the weighted mean of its joints. Empty if it is not skinned.
std::vector<Transform> skinning(const GltfFile& file, const Draw& draw, std::size_t count) {
    const int skin = file.model->nodes[draw.node].skin;
    const std::map<std::string, int>& attributes = draw.primitive->attributes;
    if (skin < 0 || !attributes.contains("JOINTS_0")) {
        return {};
    }
    const std::vector<Transform> joints = joints_of(file, skin);
    std::vector<Transform> maps(count, Transform{{}});
    std::vector<double> totals(count);
    for (int set = 0; attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
        const auto found = attributes.find(fmt::format("WEIGHTS_{}", set));
        if (found == attributes.end()) {
            throw InputError(fmt::format(
                "/nodes/{}: its mesh has joints but no weights; export the file again", draw.node));
        }
        const Accessor which(*file.model, attributes.at(fmt::format("JOINTS_{}", set)), 4, count);
        const Accessor weights(*file.model, found->second, 4, count);
        which.require_indices(joints.size(), "joints");
        for (std::size_t i = 0; i < 4 * count; ++i) {
            const double weight = weights[i / 4][i % 4];
            const Transform& joint = joints[static_cast<std::size_t>(which[i / 4][i % 4])];
            std::ranges::transform(maps[i / 4].columns, joint.columns, maps[i / 4].columns.begin(),
                                   [weight](double sum, double x) { return sum + weight * x; });
            totals[i / 4] += weight;
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        for (double& entry : maps[i].columns) {
            entry /= totals[i];
        }
        maps[i] = totals[i] > 0 ? maps[i] : file.nodes[draw.node].to_world;
    }
    return maps;
}

double determinant(const Transform& map) {
    return dot(map.column(0), cross(map.column(1), map.column(2)));
}

/// By the inverse transpose, up to a positive factor.
Vec3d moved_normal(const Transform& map, Vec3d normal) {
    const Vec3d x = map.column(0);
    const Vec3d y = map.column(1);
    const Vec3d z = map.column(2);
    return (cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z) *
           std::copysign(1.0, determinant(map));
}

/// A primitive in its own space, with only the vertices that it uses.
struct Patch {
    std::vector<Vec3d> positions{};
    std::vector<Vec3d> normals{};
    std::vector<Vec2> uvs{};
    std::vector<Transform> skin{};
    std::vector<Triangle> triangles{};
};

Patch patch_of(const GltfFile& file, const Draw& draw) {
    const tinygltf::Model& model = *file.model;
    const std::map<std::string, int>& attributes = draw.primitive->attributes;
    const std::size_t count = model.accessors[attributes.at("POSITION")].count;
    const std::vector<Vec3d> positions = morphed(model, draw, "POSITION", count);
    const std::vector<Vec3d> normals = morphed(model, draw, "NORMAL", count);
    const std::vector<Transform> skin = skinning(file, draw, count);
    std::optional<Accessor> uvs;
    if (const auto found = attributes.find(fmt::format("TEXCOORD_{}", file.uv_sets[draw.material]));
        found != attributes.end()) {
        uvs.emplace(model, found->second, 2, count);
    }

    Patch patch{.triangles = triangles_of(model, *draw.primitive, count)};
    std::vector<std::optional<std::uint32_t>> kept(count);
    const auto keep = [&](std::uint32_t vertex) {
        patch.positions.push_back(positions[vertex]);
        if (!normals.empty()) {
            patch.normals.push_back(normals[vertex]);
        }
        if (uvs) {  // In glTF, v = 0 is the top of an image.
            patch.uvs.push_back(
                {static_cast<float>((*uvs)[vertex][0]), static_cast<float>(1 - (*uvs)[vertex][1])});
        }
        if (!skin.empty()) {
            patch.skin.push_back(skin[vertex]);
        }
        return patch.positions.size() - 1;
    };
    for (Triangle& triangle : patch.triangles) {
        for (std::uint32_t& vertex : triangle) {
            if (!kept[vertex]) {
                kept[vertex] = keep(vertex);
            }
            vertex = *kept[vertex];
        }
    }
    return patch;
}

/// A skinned patch goes where its joints say, whatever `to_world` is.
void append(PolygonMesh& mesh, const Patch& patch, const Transform& to_world) {
    using Corner = PolygonMesh::Corner;
    const auto size = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
    const Corner first{size(mesh.positions), size(mesh.normals), size(mesh.uvs)};
    double handedness = 0;
    for (std::size_t i = 0; i < patch.positions.size(); ++i) {
        const Transform& map = patch.skin.empty() ? to_world : patch.skin[i];
        if (!(length(mesh.positions.emplace_back(map.point(patch.positions[i]))) < Range::huge)) {
            throw InputError("a vertex lies impossibly far away; check the nodes' transforms");
        }
        if (!patch.normals.empty()) {
            mesh.normals.push_back(moved_normal(map, patch.normals[i]));
        }
        handedness += determinant(map);
    }
    std::ranges::copy(patch.uvs, std::back_inserter(mesh.uvs));
    for (Triangle triangle : patch.triangles) {
        if (handedness < 0) {  // A mirrored outside stays outside.
            std::swap(triangle[1], triangle[2]);
        }
        for (const std::uint32_t vertex : triangle) {
            mesh.corners.push_back({first.position + vertex,
                                    patch.normals.empty() ? Corner::absent : first.normal + vertex,
                                    patch.uvs.empty() ? Corner::absent : first.uv + vertex});
        }
        mesh.face_sizes.push_back(3);
    }
}

PolygonMesh assemble(const GltfFile& file, const GltfPart& part) {
    PolygonMesh mesh;
    for (const Draw& draw : draws_of(file, part)) {
        const Patch patch = patch_of(file, draw);
        for (const Transform& to_world : instances_of(file, draw.node)) {
            append(mesh, patch, to_world);
        }
    }
    if (mesh.face_sizes.empty()) {
        throw InputError(part.node || part.material
                             ? "that part of its default scene has no triangles; choose another"
                             : "its default scene has no triangles; export a polygon mesh");
    }
    return mesh;
}

}  // namespace

PolygonMesh gltf_polygons(const GltfFile& file, const GltfPart& part) {
    return file.json.blaming([&] { return assemble(file, part); });
}

std::vector<int> materials_shown(const GltfFile& file) {
    std::set<int> materials;
    for (const Draw& draw : file.json.blaming([&] { return draws_of(file, {}); })) {
        materials.insert(draw.material);
    }
    return {materials.begin(), materials.end()};
}

}  // namespace pellucid
