#pragma once

#include "core/geometry/transform.h"

namespace tinygltf {
class Model;
}

namespace pellucid {

struct GltfNode {
    std::string name;
    Transform to_world{};
    std::optional<int> parent{};
    std::optional<int> camera{};
    std::optional<int> light{};
};

/// A glTF 2 or GLB file whose indices are all in range.
struct GltfFile {
    std::filesystem::path path;
    std::shared_ptr<const tinygltf::Model> model;
    /// Its "materials", "textures", "samplers", "cameras" and "extensions", as written.
    Node json;

    /// Names are made unique, and an unnamed one is called after its index.
    std::vector<GltfNode> nodes{};
    /// Those of the default scene, parents first.
    std::vector<int> shown{};
    /// The last is for primitives that have no material.
    std::vector<std::string> material_names{};
    /// For each of those, the set of texture coordinates that becomes the mesh's UVs.
    std::vector<int> uv_sets{};

    /// Relative to the file's folder. An embedded image has an empty one.
    std::vector<std::filesystem::path> buffer_files{};
    std::vector<std::filesystem::path> image_files{};

    /// What it holds that is left out, each as a phrase.
    std::vector<std::string> ignored{};
};

bool is_gltf(const std::filesystem::path& path);

/// Throws InputError. A scene names one file many times, so the last is kept until it changes.
std::shared_ptr<const GltfFile> read_gltf(const std::filesystem::path& path);

/// The same for a scene's "file", whose document then counts the buffers among its files.
std::shared_ptr<const GltfFile> open_gltf(const Node& file);

/// The set of texture coordinates that a material's reference to a texture uses.
int uv_set_of(const Node& texture);

/// The bytes of an embedded PNG or JPEG. Throws InputError, naming no file.
std::string_view embedded_image(const GltfFile& file, int index);

}  // namespace pellucid
