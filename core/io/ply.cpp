#include "core/io/ply.h"

#include <fmt/core.h>

#include <initializer_list>
#include <span>
#include <utility>

#include "core/error.h"
#include "core/io/mesh_limits.h"
#include "core/io/ply_header.h"
#include "core/io/ply_records.h"

namespace pellucid {
namespace {

using Corner = PolygonMesh::Corner;
using Names = std::initializer_list<std::string_view>;

enum class Holds { value, list };

/// Where in the element's records to find the property that goes by one of these names.
std::optional<std::size_t> find_column(const PlyElement& element, Holds holds, Names names) {
    for (std::size_t i = 0; i < element.properties.size(); ++i) {
        const PlyProperty& property = element.properties[i];
        if (property.length_type.has_value() == (holds == Holds::list) &&
            std::ranges::find(names, property.name) != names.end()) {
            return i;
        }
    }
    return std::nullopt;
}

std::size_t require_column(const PlyElement& element, Holds holds, Names names) {
    if (const auto column = find_column(element, holds, names)) {
        return *column;
    }
    throw InputError(fmt::format(R"(header: element "{}" has no {} "{}"; export the mesh with one)",
                                 element.name, holds == Holds::list ? "list" : "property",
                                 *names.begin()));
}

std::size_t count_records(const PlyHeader& header, std::string_view name) {
    std::size_t count = 0;
    for (const PlyElement& element : header.elements) {
        // One with no properties takes no room, so the file's length has not vouched for its count.
        count += element.name == name && !element.properties.empty() ? element.count : 0;
    }
    return count;
}

/// Refuses what it can before any record is read.
void check_size(const PlyHeader& header) {
    const std::size_t vertices = count_records(header, "vertex");
    const std::size_t faces = count_records(header, "face");
    if (faces == 0 && count_records(header, "tristrips") == 0) {
        refuse_faceless(vertices > 0);
    }
    require_few_triangles(faces);
    if (vertices > 3 * most_mesh_triangles) {
        throw InputError(fmt::format("header: it has {} vertices, and the limit is {}; decimate it",
                                     vertices, 3 * most_mesh_triangles));
    }
}

class PlyReader {
public:
    PlyReader(const PlyHeader& header, TextLines body)
        : records_(header.format, body), vertex_count_(count_records(header, "vertex")) {}

    void read(const PlyElement& element) {
        if (element.count == 0) {
            return;
        }
        if (element.name == "vertex") {
            read_vertices(element);
        } else if (element.name == "face") {
            read_faces(element);
        } else if (element.name == "tristrips") {
            read_strips(element);
        } else if (!element.properties.empty()) {
            for (std::size_t i = 0; i < element.count; ++i) {
                records_.read(element, i);
            }
        }
    }

    /// Gives the corners their vertices' normals and UVs, which may have come after the faces.
    PolygonMesh finish() {
        records_.expect_end();
        for (Corner& corner : mesh_.corners) {
            if (corner.position < mesh_.normals.size()) {
                corner.normal = corner.position;
            }
            if (corner.uv == Corner::absent && corner.position < vertex_uvs_.size()) {
                corner.uv = mesh_.uvs.size() + corner.position;
            }
        }
        mesh_.uvs.insert(mesh_.uvs.end(), vertex_uvs_.begin(), vertex_uvs_.end());
        return std::move(mesh_);
    }

private:
    void read_vertices(const PlyElement& element) {
        const std::size_t x = require_column(element, Holds::value, {"x"});
        const std::size_t y = require_column(element, Holds::value, {"y"});
        const std::size_t z = require_column(element, Holds::value, {"z"});
        const auto nx = find_column(element, Holds::value, {"nx", "normal_x"});
        const auto ny = find_column(element, Holds::value, {"ny", "normal_y"});
        const auto nz = find_column(element, Holds::value, {"nz", "normal_z"});
        const auto u = find_column(element, Holds::value, {"u", "s", "texture_u", "texture_s"});
        const auto v = find_column(element, Holds::value, {"v", "t", "texture_v", "texture_t"});

        mesh_.positions.reserve(element.count);
        for (std::size_t i = 0; i < element.count; ++i) {
            const PlyRecord& record = records_.read(element, i);
            mesh_.positions.push_back(
                {coordinate(record[x][0]), coordinate(record[y][0]), coordinate(record[z][0])});
            if (nx && ny && nz) {
                mesh_.normals.push_back({record[*nx][0], record[*ny][0], record[*nz][0]});
            }
            if (u && v) {
                vertex_uvs_.push_back(to_uv(record[*u][0], record[*v][0]));
            }
        }
    }

    void read_faces(const PlyElement& element) {
        const auto indices =
            require_column(element, Holds::list, {"vertex_indices", "vertex_index"});
        const auto uvs = find_column(element, Holds::list, {"texcoord"});
        mesh_.corners.reserve(3 * element.count);
        for (std::size_t i = 0; i < element.count; ++i) {
            const PlyRecord& record = records_.read(element, i);
            add_face(record[indices], uvs ? record[*uvs] : std::span<const double>());
        }
    }

    /// In a strip, each index makes a triangle with the two before it, and -1 starts afresh.
    void read_strips(const PlyElement& element) {
        const auto indices =
            require_column(element, Holds::list, {"vertex_indices", "vertex_index"});
        for (std::size_t i = 0; i < element.count; ++i) {
            const std::vector<double>& strip = records_.read(element, i)[indices];
            std::size_t run = 0;
            for (std::size_t last = 0; last < strip.size(); ++last) {
                run = strip[last] == -1 ? 0 : run + 1;
                if (run >= 3) {
                    // Every other triangle comes with its winding reversed.
                    const std::size_t swap = run % 2 == 0 ? 1 : 0;
                    add_strip_triangle(
                        {strip[last - 2 + swap], strip[last - 1 - swap], strip[last]});
                }
            }
        }
    }

    /// Strips repeat an index to turn a corner, which makes no triangle.
    void add_strip_triangle(std::array<double, 3> indices) {
        if (indices[0] != indices[1] && indices[1] != indices[2] && indices[2] != indices[0]) {
            add_face(indices, {});
        }
    }

    void add_face(std::span<const double> indices, std::span<const double> uvs) {
        if (!uvs.empty() && uvs.size() != 2 * indices.size()) {
            records_.fail(fmt::format("{} texcoord values for {} corners; give two per corner",
                                      uvs.size(), indices.size()));
        }
        if (indices.size() < 3) {
            return;  // A point or a line.
        }
        if (indices.size() > most_face_corners) {
            records_.fail(corners_fault(indices.size()));
        }
        for (std::size_t i = 0; i < indices.size(); ++i) {
            mesh_.corners.push_back({.position = to_index(indices[i])});
            if (!uvs.empty()) {
                mesh_.corners.back().uv = mesh_.uvs.size();
                mesh_.uvs.push_back(to_uv(uvs[2 * i], uvs[2 * i + 1]));
            }
        }
        mesh_.face_sizes.push_back(indices.size());
        require_few_triangles(mesh_.corners.size() - 2 * mesh_.face_sizes.size());
    }

    [[nodiscard]] std::uint32_t to_index(double index) const {
        if (index < 0 || index >= static_cast<double>(vertex_count_) ||
            index != std::floor(index)) {
            records_.fail(
                fmt::format("index {} is out of range; there are {} vertices, counted from 0",
                            index, vertex_count_));
        }
        return static_cast<std::uint32_t>(index);
    }

    [[nodiscard]] Vec2 to_uv(double u, double v) const {
        return {static_cast<float>(coordinate(u)), static_cast<float>(coordinate(v))};
    }

    [[nodiscard]] double coordinate(double number) const {
        if (!is_coordinate(number)) {
            records_.fail(coordinate_fault(number));
        }
        return number;
    }

    PlyRecords records_;
    std::size_t vertex_count_;
    PolygonMesh mesh_;
    std::vector<Vec2> vertex_uvs_;
};

}  // namespace

PolygonMesh parse_ply(std::string_view bytes) {
    TextLines lines(bytes);
    const PlyHeader header = parse_ply_header(lines);
    check_size(header);
    PlyReader reader(header, lines);
    for (const PlyElement& element : header.elements) {
        reader.read(element);
    }
    return reader.finish();
}

}  // namespace pellucid
