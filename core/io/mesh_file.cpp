#include "core/io/mesh_file.h"

#include <fmt/core.h>

#include "core/error.h"
#include "core/io/file.h"
#include "core/io/gltf/polygons.h"
#include "core/io/held_files.h"
#include "core/io/obj.h"
#include "core/io/ply.h"

namespace pellucid {
namespace {

PolygonMesh parse_file(const std::filesystem::path& path) {
    if (is_gltf(path)) {
        return gltf_polygons(*read_gltf(path));
    }
    const std::string extension = extension_of(path);
    if (extension != ".obj" && extension != ".ply") {
        throw InputError(
            fmt::format("{}: the extension \"{}\" is not that of a known mesh format; use an .obj, "
                        ".ply, .gltf or .glb file",
                        path.string(), extension));
    }
    const std::string bytes = read_file(path);
    try {
        return extension == ".obj" ? parse_obj(bytes) : parse_ply(bytes);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

}  // namespace

PolygonMesh read_polygons(const std::filesystem::path& path) {
    if (const auto held = find_held(path)) {
        return content_of<PolygonMesh>(*held);
    }
    PolygonMesh polygons = parse_file(path);
    if (polygons.face_sizes.empty()) {
        throw InputError(
            fmt::format("{}: there are no faces{}", path.string(),
                        polygons.positions.empty()
                            ? "; export the model as a polygon mesh"
                            : ", only points; build a surface from the point cloud first"));
    }
    return polygons;
}

Mesh read_mesh(const std::filesystem::path& path) { return triangulate(read_polygons(path)); }

}  // namespace pellucid
