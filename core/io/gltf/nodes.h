#pragma once

#include "core/io/gltf/file.h"

// Where a glTF's nodes put things. These throw InputError, naming no file.

namespace pellucid {

/// Fails unless the nodes form trees.
std::vector<GltfNode> placed_nodes(const tinygltf::Model& model,
                                   const std::vector<std::string>& names);

/// Those of the default scene, or else of the first, or else all.
std::vector<int> shown_nodes(const tinygltf::Model& model, const std::vector<GltfNode>& nodes);

/// To the world, for each copy of a node's mesh: one, unless it has EXT_mesh_gpu_instancing.
std::vector<Transform> instances_of(const GltfFile& file, int node);
/// How many those are, without reading them.
std::size_t count_instances(const GltfFile& file, int node);

/// From a skinned mesh's bind pose to the world, for each joint.
std::vector<Transform> joints_of(const GltfFile& file, int skin);

}  // namespace pellucid
