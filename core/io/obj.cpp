#include "core/io/obj.h"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <istream>
#include <span>
#include <utility>

#include "core/io/obj_statements.h"

namespace pellucid {
namespace {

/// What tinyobjloader's callbacks fill in. Its other interface cannot say on which line a fault
/// is, and counts a face's corners in one byte.
struct ObjReader {
    ObjStatements statements;
    PolygonMesh mesh;

    void add_face(std::span<const tinyobj::index_t> corners) {
        for (const tinyobj::index_t& corner : corners) {
            mesh.corners.push_back(
                {.position = resolve(corner.vertex_index, mesh.positions.size(), "v"),
                 .normal = resolve(corner.normal_index, mesh.normals.size(), "vn"),
                 .uv = resolve(corner.texcoord_index, mesh.uvs.size(), "vt")});
        }
        mesh.face_sizes.push_back(corners.size());
    }

    /// Indices count up from 1, or back from -1 for the latest value; 0 means that none was given.
    [[nodiscard]] std::uint32_t resolve(std::int64_t index, std::size_t count,
                                        std::string_view keyword) const {
        if (index == 0) {
            return PolygonMesh::Corner::absent;
        }
        if (std::cmp_greater(std::abs(index), count)) {
            statements.fail(fmt::format(
                "index {} is out of range, as {} \"{}\" lines come before it; a face must follow "
                "the values that it uses",
                index, count, keyword));
        }
        return index > 0 ? index - 1 : count + index;
    }
};

ObjReader& reader_at(void* address) { return *static_cast<ObjReader*>(address); }

}  // namespace

PolygonMesh parse_obj(std::string_view text) {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* reader, double x, double y, double z, double /*weight*/) {
        reader_at(reader).mesh.positions.push_back({x, y, z});
    };
    callbacks.normal_cb = [](void* reader, double x, double y, double z) {
        reader_at(reader).mesh.normals.push_back({x, y, z});
    };
    callbacks.texcoord_cb = [](void* reader, double u, double v, double /*w*/) {
        reader_at(reader).mesh.uvs.push_back({static_cast<float>(u), static_cast<float>(v)});
    };
    callbacks.index_cb = [](void* reader, tinyobj::index_t* corners, int count) {
        reader_at(reader).add_face(std::span(corners, count));
    };

    ObjReader reader{.statements = ObjStatements(text), .mesh = {}};
    std::istream stream(&reader.statements);
    stream.exceptions(std::ios::badbit);  // Otherwise the stream would swallow an InputError.
    tinyobj::LoadObjWithCallback(stream, callbacks, &reader);
    return std::move(reader.mesh);
}

}  // namespace pellucid
