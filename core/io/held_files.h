#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <variant>

#include "core/geometry/polygon_mesh.h"
#include "core/image/image.h"

namespace pellucid {

/// Data in memory that stands for a file, such as a script's scene, image or mesh.
///
/// Its name begins with "<", and is found in any folder. The name of an image or a mesh must hold
/// a digest of it, since a cache knows it only by the name that a scene's JSON gives.
struct HeldFile {
    std::string name;
    std::variant<std::string, Image, PolygonMesh> content;
};

/// The readers of files find it until the last pointer to it is dropped. If the name is taken, this
/// gives the file that has it.
std::shared_ptr<const HeldFile> hold(HeldFile file);

/// Null for any other path.
std::shared_ptr<const HeldFile> find_held(const std::filesystem::path& path);

/// Throws InputError for held content of another kind.
template <class Content>
const Content& content_of(const HeldFile& file);

}  // namespace pellucid
