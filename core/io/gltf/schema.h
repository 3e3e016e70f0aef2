#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

// tinygltf takes a value of the wrong type for an absent one, and checks few indices. So a file's
// JSON is checked here first, and the code that reads the model may then trust its indices.

namespace pellucid {

/// Throws InputError, naming no file, if the JSON is damaged or requires an extension that we lack.
void check_gltf_schema(const nlohmann::json& root);

/// The extensions that the file uses, does not require, and that we lack.
std::vector<std::string> ignored_gltf_extensions(const nlohmann::json& root);

}  // namespace pellucid
