#include "core/io/mesh_file.h"

#include <fmt/core.h>

#include <map>

#include "core/error.h"
#include "core/io/file.h"
#include "core/io/gltf/polygons.h"
#include "core/io/held_files.h"
#include "core/io/mapped_file.h"
#include "core/io/mesh_limits.h"
#include "core/io/obj.h"
#include "core/io/ply.h"
#include "core/io/stl.h"

namespace pellucid {
namespace {

using Parser = PolygonMesh (*)(std::string_view bytes);

/// Null if the extension is not that of a format that holds only a mesh.
Parser parser_for(const std::filesystem::path& path) {
    const std::map<std::string, Parser> parsers{
        {".obj", parse_obj}, {".ply", parse_ply}, {".stl", parse_stl}};
    const auto found = parsers.find(extension_of(path));
    return found == parsers.end() ? nullptr : found->second;
}

}  // namespace

PolygonMesh read_polygons(const std::filesystem::path& path) {
    if (const auto held = find_held(path)) {
        return content_of<PolygonMesh>(*held);
    }
    if (is_gltf(path)) {
        return gltf_polygons(*read_gltf(path));
    }
    const Parser parse = parser_for(path);
    if (parse == nullptr) {
        throw InputError(
            fmt::format("{}: the extension \"{}\" is not that of a known mesh format; use an .obj, "
                        ".ply, .stl, .gltf or .glb file",
                        path.string(), extension_of(path)));
    }
    const MappedFile file(path);
    try {
        PolygonMesh polygons = parse(file.bytes());
        if (polygons.face_sizes.empty()) {
            refuse_faceless(!polygons.positions.empty());
        }
        return polygons;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

Mesh read_mesh(const std::filesystem::path& path) { return triangulate(read_polygons(path)); }

}  // namespace pellucid
