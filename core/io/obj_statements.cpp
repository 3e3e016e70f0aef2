#include "core/io/obj_statements.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace pellucid {
namespace {

/// Statements that say nothing about the shape of a surface. Any other unknown word may be a
/// mangled vertex, and skipping that would shift every later index.
constexpr auto ignored_keywords = std::to_array<std::string_view>(
    {"",      "g",        "o",        "s",          "usemtl",    "mtllib", "l",   "p",
     "mg",    "usemap",   "maplib",   "lod",        "bevel",     "vp",     "vc",  "vw",
     "t",     "c_interp", "d_interp", "shadow_obj", "trace_obj", "cstype", "deg", "curv",
     "curv2", "parm",     "end",      "ctech",      "stech",     "bmat",   "step"});

/// Which of position, UV and normal a corner such as "7//2" gives, as bits 0 to 2; 0 if it is
/// malformed.
unsigned form_of_corner(std::string_view corner) {
    unsigned form = 0;
    for (unsigned bit = 1; bit <= 4 && !corner.empty(); bit *= 2) {
        const std::string_view index(corner.begin(), std::ranges::find(corner, '/'));
        if (parse_number<int>(index).value_or(0) != 0) {
            form |= bit;
        } else if (bit == 1 || !index.empty()) {
            return 0;
        }
        corner.remove_prefix(std::min(index.size() + 1, corner.size()));
    }
    return corner.empty() ? form : 0;
}

}  // namespace

ObjStatements::int_type ObjStatements::underflow() {
    while (!lines_.rest().empty()) {
        read_statement();
        if (accept_statement()) {
            statement_ += '\n';
            setg(statement_.data(), statement_.data(), statement_.data() + statement_.size());
            return traits_type::to_int_type(statement_.front());
        }
    }
    return traits_type::eof();
}

/// Takes the next line without its comment, joined to those that a backslash continues it on.
void ObjStatements::read_statement() {
    statement_.clear();
    while (true) {
        std::string_view line = lines_.next();
        line = line.substr(0, line.find('#'));
        statement_ += line.substr(0, line.find_last_not_of(" \t") + 1);
        if (!statement_.ends_with('\\')) {
            return;
        }
        statement_.back() = ' ';
    }
}

/// Whether the statement is one to pass on.
bool ObjStatements::accept_statement() {
    std::string_view words = statement_;
    const std::string_view keyword = take_word(words);
    if (keyword == "f") {
        check_face(words);
    } else if (keyword == "v" || keyword == "vt") {
        if (!check_numbers(words, keyword == "v" ? 3 : 1)) {
            fail(fmt::format("{} is not finite; repair or delete that vertex", quote(statement_)));
        }
    } else if (keyword == "vn") {
        // Exporters write NaN for the normal of a face without area.
        if (!check_numbers(words, 3)) {
            statement_ = "vn 0 0 0";
        }
    } else if (std::ranges::find(ignored_keywords, keyword) != ignored_keywords.end()) {
        return false;
    } else {
        fail(
            fmt::format("{} is not a statement of a polygonal OBJ file; export the model as "
                        "polygons, or put # before a comment",
                        quote(keyword)));
    }
    return true;
}

/// Returns whether the numbers are all finite.
bool ObjStatements::check_numbers(std::string_view words, int fewest) const {
    int count = 0;
    bool finite = true;
    for (auto word = take_word(words); !word.empty(); word = take_word(words), ++count) {
        const std::optional<double> number = parse_number<double>(word);
        if (!number) {
            fail(
                fmt::format("{} is not a number; write numbers like -1.5 or 2e-3, with spaces "
                            "between them",
                            quote(word)));
        }
        finite = finite && std::isfinite(*number);
    }
    if (count < fewest) {
        fail(
            fmt::format("{} has {} of its {} coordinates; if the file was cut short, export it "
                        "again",
                        quote(statement_), count, fewest));
    }
    return finite;
}

void ObjStatements::check_face(std::string_view corners) const {
    int count = 0;
    unsigned first_form = 0;
    for (auto corner = take_word(corners); !corner.empty(); corner = take_word(corners), ++count) {
        const unsigned form = form_of_corner(corner);
        first_form = count == 0 ? form : first_form;
        if (form == 0 || form != first_form) {
            fail(
                fmt::format("{} is not a corner of this face; write all its corners alike, as v, "
                            "v/vt, v//vn or v/vt/vn, counting from 1",
                            quote(corner)));
        }
    }
    if (count < 3) {
        fail(
            fmt::format("a face needs 3 corners and this has {}; if the file was cut short, "
                        "export it again",
                        count));
    }
}

}  // namespace pellucid
