#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/io/gltf/file.h"
#include "core/parameters/table.h"

// What the parts of a glTF's translation into a scene share.

namespace pellucid {

struct Translation {
    using Json = nlohmann::ordered_json;

    std::shared_ptr<const GltfFile> file;
    std::filesystem::path written;  // As the scene names the file.
    double units_per_length = 1;    // From the file's lengths to the scene's.
    double mm_per_length = 1000;
    /// Each thing to tell the user, with the names that it concerns.
    std::vector<std::pair<std::string, std::vector<std::string>>> notes{};

    void note(const std::string& text, const std::string& name = "");
};

/// The member at a path of keys, if there is one.
std::optional<Node> member(const Node& object, std::initializer_list<const char*> keys);

/// The same, read as a value.
template <class Value>
Value member_or(const Node& object, std::initializer_list<const char*> keys, Value otherwise,
                const Range& range = {}) {
    const std::optional<Node> found = member(object, keys);
    return found ? Format<Value>::read(*found, range) : otherwise;
}

Translation::Json translate_material(Translation& translation, int index);

/// The camera of the node with that name, or the first, or one that frames the bounds. These are in
/// scene units. Sets the film's size too, where that is not given.
void translate_camera(Translation& translation, const std::optional<Node>& name,
                      const BoundsD& bounds, Translation::Json& scene);

/// The file's lights times `scale`, or a default. Sets the film's exposure to suit the bounds'
/// centre, where that is not given.
void translate_lights(Translation& translation, double scale, const BoundsD& bounds,
                      Translation::Json& scene);

}  // namespace pellucid
