#include "core/io/obj.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/io/mesh_limits.h"
#include "core/io/text_lines.h"

namespace pellucid {
namespace {

using Corner = PolygonMesh::Corner;

/// Statements that say nothing about the shape of a surface. Any other unknown word may be a
/// mangled vertex, and skipping that would shift every later index.
constexpr auto ignored_keywords = std::to_array<std::string_view>(
    {"",      "g",        "o",        "s",          "usemtl",    "mtllib", "l",   "p",
     "mg",    "usemap",   "maplib",   "lod",        "bevel",     "vp",     "vc",  "vw",
     "t",     "c_interp", "d_interp", "shadow_obj", "trace_obj", "cstype", "deg", "curv",
     "curv2", "parm",     "end",      "ctech",      "stech",     "bmat",   "step"});

/// The indices into one list of values. A face may come before the values that it uses, so the
/// highest index is checked at the end.
struct ObjIndices {
    std::string_view keyword;
    std::int64_t highest = 0;
    std::size_t line_of_highest = 0;

    /// Indices count up from 1, or back from -1 for the latest of the `count` values so far.
    std::uint32_t resolve(std::int64_t index, std::size_t count, const TextLines& lines) {
        if (index > highest) {
            highest = index;
            line_of_highest = lines.line_number();
        } else if (-index > static_cast<std::int64_t>(count)) {
            lines.fail(fmt::format("index {} is out of range, as {} \"{}\" lines come before it",
                                   index, count, keyword));
        }
        return index > 0 ? index - 1 : static_cast<std::int64_t>(count) + index;
    }

    void check(std::size_t count) const {
        if (highest > static_cast<std::int64_t>(count)) {
            throw InputError(
                fmt::format("line {}: index {} is out of range, as the file has {} \"{}\" lines; "
                            "export it again",
                            line_of_highest, highest, count, keyword));
        }
    }
};

class ObjReader {
public:
    explicit ObjReader(std::string_view text) : lines_(text) {
        const std::size_t faces = count_of("\nf ", text);
        require_few_triangles(faces);
        mesh_.face_sizes.reserve(faces);
        mesh_.corners.reserve(3 * faces);
    }

    PolygonMesh read() && {
        while (!lines_.rest().empty()) {
            read_statement(next_statement());
        }
        positions_.check(mesh_.positions.size());
        uvs_.check(mesh_.uvs.size());
        normals_.check(mesh_.normals.size());
        return std::move(mesh_);
    }

private:
    std::string_view next_line() {
        std::string_view line = lines_.next();
        line = line.substr(0, line.find('#'));
        while (!line.empty() && is_blank(line.back())) {
            line.remove_suffix(1);
        }
        return line;
    }

    /// A line without its comment, joined to those that a backslash continues it on.
    std::string_view next_statement() {
        const std::string_view line = next_line();
        if (!line.ends_with('\\')) {
            return line;
        }
        for (joined_ = line; joined_.ends_with('\\'); joined_ += next_line()) {
            joined_.back() = ' ';
        }
        return joined_;
    }

    void read_statement(std::string_view statement) {
        std::string_view words = statement;
        const std::string_view keyword = take_word(words);
        if (keyword == "f") {
            read_face(words);
        } else if (keyword == "v") {
            mesh_.positions.push_back(coordinates(numbers(words, 3, statement)));
        } else if (keyword == "vt") {
            const Vec3d uv = coordinates(numbers(words, 1, statement));
            mesh_.uvs.push_back({static_cast<float>(uv.x), static_cast<float>(uv.y)});
        } else if (keyword == "vn") {
            // Exporters write NaN for the normal of a face without area. It counts as none.
            mesh_.normals.push_back(numbers(words, 3, statement));
        } else if (std::ranges::find(ignored_keywords, keyword) == ignored_keywords.end()) {
            lines_.fail(fmt::format(
                "{} is not a statement of a polygonal OBJ file in UTF-8; export the model as one, "
                "or put # before a comment",
                quote(keyword)));
        }
    }

    /// The first three. Any others are a weight or a colour.
    [[nodiscard]] Vec3d numbers(std::string_view words, int fewest,
                                std::string_view statement) const {
        std::array<double, 3> first{};
        int count = 0;
        for (auto word = take_word(words); !word.empty(); word = take_word(words), ++count) {
            const std::optional<double> number = parse_number<double>(word);
            if (!number) {
                lines_.fail(number_fault(word));
            }
            if (count < 3) {
                first[count] = *number;
            }
        }
        if (count < fewest) {
            lines_.fail(fmt::format(
                "{} has {} of its {} coordinates; if the file was cut short, export it again",
                quote(statement), count, fewest));
        }
        return {first[0], first[1], first[2]};
    }

    [[nodiscard]] Vec3d coordinates(Vec3d point) const {
        for (const double number : {point.x, point.y, point.z}) {
            if (!is_coordinate(number)) {
                lines_.fail(coordinate_fault(number));
            }
        }
        return point;
    }

    void read_face(std::string_view words) {
        const auto form = [](const Corner& corner) {
            return std::pair{corner.uv == Corner::absent, corner.normal == Corner::absent};
        };
        const std::size_t first = mesh_.corners.size();
        for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
            mesh_.corners.push_back(read_corner(word));
            if (form(mesh_.corners.back()) != form(mesh_.corners[first])) {
                refuse_corner(word);
            }
        }
        const std::size_t size = mesh_.corners.size() - first;
        if (size < 3 || size > most_face_corners) {
            lines_.fail(corners_fault(size));
        }
        mesh_.face_sizes.push_back(size);
        require_few_triangles(mesh_.corners.size() - 2 * mesh_.face_sizes.size());
    }

    Corner read_corner(std::string_view word) {
        std::string_view rest = word;
        const auto next = [&](ObjIndices& indices, std::size_t count) {
            const std::string_view digits(rest.begin(), std::ranges::find(rest, '/'));
            rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
            if (digits.empty()) {
                return Corner::absent;
            }
            const int index = parse_number<int>(digits).value_or(0);
            if (index == 0) {
                refuse_corner(word);
            }
            return indices.resolve(index, count, lines_);
        };
        Corner corner{.position = next(positions_, mesh_.positions.size())};
        corner.uv = next(uvs_, mesh_.uvs.size());
        corner.normal = next(normals_, mesh_.normals.size());
        if (corner.position == Corner::absent || !rest.empty()) {
            refuse_corner(word);
        }
        return corner;
    }

    [[noreturn]] void refuse_corner(std::string_view word) const {
        lines_.fail(
            fmt::format("{} is not a corner of this face; write all its corners alike, as v, "
                        "v/vt, v//vn or v/vt/vn, counting from 1",
                        quote(word)));
    }

    TextLines lines_;
    std::string joined_;
    PolygonMesh mesh_;
    ObjIndices positions_{"v"};
    ObjIndices uvs_{"vt"};
    ObjIndices normals_{"vn"};
};

}  // namespace

PolygonMesh parse_obj(std::string_view text) { return ObjReader(text).read(); }

}  // namespace pellucid
