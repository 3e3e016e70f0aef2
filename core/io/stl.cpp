#include "core/io/stl.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "core/error.h"
#include "core/geometry/weld.h"
#include "core/io/mesh_limits.h"
#include "core/io/text_lines.h"

namespace pellucid {
namespace {

// A binary file has 80 bytes of any kind and a count. Then each facet has a normal, three corners,
// and two spare bytes.
constexpr std::size_t header_size = 84;
constexpr std::size_t facet_size = 50;

template <class Value>
Value value_at(std::string_view bytes, std::size_t offset) {
    static_assert(std::endian::native == std::endian::little);
    Value value{};
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

/// Many binary files start with "solid" too. But the top byte of any count within the limit is a
/// control character, which text does not have.
bool is_binary(std::string_view bytes) {
    return std::ranges::any_of(bytes.substr(0, header_size + facet_size),
                               [](unsigned char byte) { return byte < '\t'; });
}

/// Fails unless the file's length bears its count out.
std::size_t count_facets(std::string_view bytes) {
    if (bytes.size() < header_size) {
        throw InputError("the file ends within its header; copy or export it again");
    }
    const std::size_t count = value_at<std::uint32_t>(bytes, header_size - 4);
    const std::size_t room = (bytes.size() - header_size) / facet_size;
    if (count > room) {
        throw InputError(fmt::format(
            "header: it counts {} facets, but the file ends after {}; it is cut short, or is "
            "neither binary STL nor text in UTF-8",
            count, room));
    }
    require_few_triangles(count);
    if (count < room && !is_padding(bytes.substr(header_size + count * facet_size))) {
        throw InputError(fmt::format(
            "header: it counts {} facets, but the file holds {}; export it again", count, room));
    }
    return count;
}

/// Each corner has a position of its own, and `corners` is left empty.
PolygonMesh read_binary(std::string_view bytes) {
    const std::size_t count = count_facets(bytes);
    PolygonMesh mesh;
    mesh.positions.reserve(3 * count);
    for (std::size_t corner = 0; corner < 3 * count; ++corner) {
        const std::size_t start = header_size + corner / 3 * facet_size + 12 * (1 + corner % 3);
        const auto position = value_at<std::array<float, 3>>(bytes, start);
        for (const float number : position) {
            if (!is_coordinate(number)) {
                throw InputError(fmt::format("facet {}: {}", corner / 3, coordinate_fault(number)));
            }
        }
        mesh.positions.push_back({position[0], position[1], position[2]});
    }
    mesh.face_sizes.assign(count, 3);
    return mesh;
}

/// Gives the same as `read_binary`.
class StlText {
public:
    explicit StlText(std::string_view text) : lines_(text) {
        require_few_triangles(count_of("endfacet", text));
    }

    PolygonMesh read() && {
        do {
            read_solid();
        } while (!is_padding(lines_.rest()));
        return std::move(mesh_);
    }

private:
    void read_solid() {
        advance();
        if (!at("solid")) {
            lines_.fail(
                fmt::format("this is not an STL file; as text, one starts with \"solid\", not {}",
                            quote(word_)));
        }
        line_ = {};  // Its name.
        for (advance(); !at_end(); advance()) {
            read_facet();
        }
        line_ = {};
    }

    void read_facet() {
        require("facet");
        // Whatever stands for the normal, which may be "-1.#IND" or nothing at all.
        for (int skipped = 0; skipped < 5 && !at("outer"); ++skipped) {
            advance();
        }
        require("outer");
        advance();
        require("loop");
        std::size_t size = 0;
        for (advance(); at("vertex"); advance(), ++size) {
            mesh_.positions.push_back({coordinate(), coordinate(), coordinate()});
        }
        require("endloop");
        if (size < 3 || size > most_face_corners) {
            lines_.fail(corners_fault(size));
        }
        mesh_.face_sizes.push_back(size);
        require_few_triangles(mesh_.positions.size() - 2 * mesh_.face_sizes.size());
        advance();
        require("endfacet");
    }

    double coordinate() {
        advance();
        const std::optional<double> number = parse_number<double>(word_);
        if (!number || !is_coordinate(*number)) {
            lines_.fail(number ? coordinate_fault(*number) : number_fault(word_));
        }
        return *number;
    }

    void advance() {
        while ((word_ = take_word(line_)).empty()) {
            if (lines_.rest().empty()) {
                lines_.fail(
                    "the file ends before \"endsolid\"; it is cut short, so copy or export it "
                    "again");
            }
            line_ = lines_.next();
        }
    }

    /// In either letter case.
    [[nodiscard]] bool at(std::string_view keyword) const {
        return std::ranges::equal(word_, keyword, {}, [](char letter) { return letter | 0x20; });
    }

    /// Some exporters write it as two words.
    [[nodiscard]] bool at_end() const { return at("endsolid") || (at("end") && !line_.empty()); }

    void require(std::string_view keyword) const {
        if (!at(keyword)) {
            lines_.fail(fmt::format(
                "expected \"{}\", but found {}; if the file was cut short, export it again",
                keyword, quote(word_)));
        }
    }

    TextLines lines_;
    std::string_view line_;  // What is left of it.
    std::string_view word_;
    PolygonMesh mesh_;
};

}  // namespace

PolygonMesh parse_stl(std::string_view bytes) {
    PolygonMesh mesh = is_binary(bytes) ? read_binary(bytes) : StlText(bytes).read();
    const std::vector<Vec3d> repeated = std::exchange(mesh.positions, {});
    mesh.corners.reserve(repeated.size());
    for (const std::uint32_t first : first_equal_positions(repeated)) {
        if (first < mesh.corners.size()) {
            mesh.corners.push_back(mesh.corners[first]);
        } else {
            mesh.corners.push_back({.position = static_cast<std::uint32_t>(mesh.positions.size())});
            mesh.positions.push_back(repeated[first]);
        }
    }
    return mesh;
}

}  // namespace pellucid
