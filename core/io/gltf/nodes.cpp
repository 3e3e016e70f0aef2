#include "core/io/gltf/nodes.h"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include "core/io/gltf/accessor.h"

namespace pellucid {
namespace {

using Numbers = std::span<const double>;

Transform from_columns(const std::array<Vec3d, 4>& columns) {
    Transform map;
    for (std::size_t i = 0; i < map.columns.size(); ++i) {
        map.columns[i] = columns[i / 3][static_cast<int>(i % 3)];
    }
    return map;
}

Transform compose(const Transform& outer, const Transform& inner) {
    return from_columns({outer.vector(inner.column(0)), outer.vector(inner.column(1)),
                         outer.vector(inner.column(2)), outer.point(inner.column(3))});
}

Vec3d vector_or(Numbers numbers, Vec3d otherwise) {
    return numbers.empty() ? otherwise : Vec3d{numbers[0], numbers[1], numbers[2]};
}

/// Of 4 by 4, column by column.
Transform from_matrix(Numbers m) {
    const auto column = [&](std::size_t i) { return vector_or(m.subspan(4 * i), {}); };
    return from_columns({column(0), column(1), column(2), column(3)});
}

/// Any may be empty. A rotation is a quaternion, which rounding may have left off unit length.
Transform from_parts(Numbers translation, Numbers rotation, Numbers scale) {
    const Vec3d axis = vector_or(rotation, {});
    const double w = rotation.empty() ? 1 : rotation[3];
    const double norm = std::max(squared_length(axis) + w * w, 1e-300);
    const auto turned = [&](Vec3d v) {
        return v + cross(axis, cross(axis, v) + v * w) * (2 / norm);
    };
    const auto [x, y, z] = vector_or(scale, {1, 1, 1});
    return from_columns(
        {turned({x, 0, 0}), turned({0, y, 0}), turned({0, 0, z}), vector_or(translation, {})});
}

/// Null if the node lacks it.
const tinygltf::Value& extension_member(const tinygltf::Node& node, const std::string& extension,
                                        const std::string& key) {
    static const tinygltf::Value none;
    const auto found = node.extensions.find(extension);
    return found != node.extensions.end() && found->second.Has(key) ? found->second.Get(key) : none;
}

const tinygltf::Value& instancing_of(const GltfFile& file, int node) {
    return extension_member(file.model->nodes[node], "EXT_mesh_gpu_instancing", "attributes");
}

/// The roots and all below them, parents first.
std::vector<int> with_descendants(const tinygltf::Model& model, std::vector<int> roots) {
    for (std::size_t i = 0; i < roots.size(); ++i) {
        std::ranges::copy(model.nodes[roots[i]].children, std::back_inserter(roots));
    }
    return roots;
}

std::vector<int> roots_of(const std::vector<GltfNode>& nodes) {
    std::vector<int> roots;
    for (int index = 0; index < std::ssize(nodes); ++index) {
        if (!nodes[index].parent) {
            roots.push_back(index);
        }
    }
    return roots;
}

}  // namespace

std::vector<GltfNode> placed_nodes(const tinygltf::Model& model,
                                   const std::vector<std::string>& names) {
    std::vector<GltfNode> nodes(names.size());
    for (int index = 0; index < std::ssize(nodes); ++index) {
        for (const int child : model.nodes[index].children) {
            if (nodes[child].parent) {
                throw InputError(
                    fmt::format("/nodes/{}: it has two parents; export the file again", child));
            }
            nodes[child].parent = index;
        }
    }
    const std::vector<int> order = with_descendants(model, roots_of(nodes));
    if (order.size() < nodes.size()) {
        // What no root leads to hangs from a cycle, which enough steps upward must reach.
        std::vector<bool> is_rooted(nodes.size());
        for (const int index : order) {
            is_rooted[index] = true;
        }
        auto culprit = std::find(is_rooted.begin(), is_rooted.end(), false) - is_rooted.begin();
        for (std::size_t step = 0; step < nodes.size(); ++step) {
            culprit = *nodes[culprit].parent;
        }
        throw InputError(fmt::format(
            "/nodes/{}: it is its own ancestor, in a cycle; export the file again", culprit));
    }
    for (const int index : order) {
        const tinygltf::Node& source = model.nodes[index];
        GltfNode& node = nodes[index];
        node.name = names[index];
        node.to_world = compose(node.parent ? nodes[*node.parent].to_world : Transform{},
                                source.matrix.empty()
                                    ? from_parts(source.translation, source.rotation, source.scale)
                                    : from_matrix(source.matrix));
        if (source.camera >= 0) {
            node.camera = source.camera;
        }
        if (const auto& light = extension_member(source, "KHR_lights_punctual", "light");
            light.IsNumber()) {
            node.light = light.GetNumberAsInt();
        }
    }
    return nodes;
}

std::vector<int> shown_nodes(const tinygltf::Model& model, const std::vector<GltfNode>& nodes) {
    if (model.scenes.empty()) {
        return with_descendants(model, roots_of(nodes));
    }
    const int scene = std::max(model.defaultScene, 0);
    std::vector<bool> is_listed(nodes.size());
    for (const int root : model.scenes[scene].nodes) {
        if (nodes[root].parent || is_listed[root]) {
            throw InputError(
                fmt::format("/scenes/{}: it shows /nodes/{} twice, or without its parent; export "
                            "the file again",
                            scene, root));
        }
        is_listed[root] = true;
    }
    return with_descendants(model, model.scenes[scene].nodes);
}

std::size_t count_instances(const GltfFile& file, int node) {
    const tinygltf::Value& attributes = instancing_of(file, node);
    std::optional<std::size_t> count;
    for (const std::string& key : attributes.Keys()) {
        count = std::max(count.value_or(0),
                         file.model->accessors[attributes.Get(key).GetNumberAsInt()].count);
    }
    return count.value_or(1);
}

std::vector<Transform> instances_of(const GltfFile& file, int node) {
    const tinygltf::Value& attributes = instancing_of(file, node);
    const std::size_t count = count_instances(file, node);
    const auto read = [&](const char* key, std::size_t width) -> std::optional<Accessor> {
        if (!attributes.Has(key)) {
            return std::nullopt;
        }
        return Accessor(*file.model, attributes.Get(key).GetNumberAsInt(), width, count);
    };
    const std::array parts{read("TRANSLATION", 3), read("ROTATION", 4), read("SCALE", 3)};
    if (!parts[0] && !parts[1] && !parts[2]) {
        return {file.nodes[node].to_world};
    }
    std::vector<Transform> instances;
    for (std::size_t i = 0; i < count; ++i) {
        const auto part = [&](int which) { return parts[which] ? (*parts[which])[i] : Numbers{}; };
        instances.push_back(
            compose(file.nodes[node].to_world, from_parts(part(0), part(1), part(2))));
    }
    return instances;
}

std::vector<Transform> joints_of(const GltfFile& file, int skin) {
    const tinygltf::Skin& source = file.model->skins[skin];
    std::vector<Transform> joints(source.joints.size());
    std::ranges::transform(source.joints, joints.begin(),
                           [&](int node) { return file.nodes[node].to_world; });
    if (source.inverseBindMatrices >= 0) {
        const Accessor unbind(*file.model, source.inverseBindMatrices, 16, joints.size());
        for (std::size_t i = 0; i < joints.size(); ++i) {
            joints[i] = compose(joints[i], from_matrix(unbind[i]));
        }
    }
    return joints;
}

}  // namespace pellucid
