#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/files.h"

namespace pellucid::testing {

/// A glTF file in the making. It starts with one node, whose mesh is the square from (0, 0, 0) to
/// (1, 1, 0), facing +Z, with an image upright on it.
struct TestGltf {
    nlohmann::json json;
    std::string buffer;

    TestGltf();

    // Each of these returns the new one's index.
    int add_view(std::string_view bytes);
    int add_floats(const std::string& type, const std::vector<float>& numbers);
    /// Signed.
    int add_shorts(const std::string& type, const std::vector<std::int16_t>& numbers,
                   bool is_normalized = false);

    nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }

    /// A name that ends in .gltf gets its buffer beside it, as "a+b c.bin".
    [[nodiscard]] std::filesystem::path write(const ScratchFolder& folder,
                                              const std::string& name) const;
};

}  // namespace pellucid::testing
