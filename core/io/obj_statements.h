#pragma once

#include <streambuf>
#include <string>
#include <string_view>

#include "core/io/text_lines.h"

namespace pellucid {

/// A stream of the v, vt, vn and f statements of an OBJ file, one to a line and each well formed.
/// It stands between the file and tinyobjloader, which reads "1,5" as 1, takes garbage for 0 and
/// skips what it does not know, all without a word. Reading throws InputError at the first fault.
class ObjStatements : public std::streambuf {
public:
    explicit ObjStatements(std::string_view text) : lines_(text) {}

    /// Throws InputError, placed at the statement last read.
    [[noreturn]] void fail(std::string_view message) const { lines_.fail(message); }

private:
    int_type underflow() override;

    void read_statement();
    bool accept_statement();
    [[nodiscard]] bool check_numbers(std::string_view words, int fewest) const;
    void check_face(std::string_view corners) const;

    TextLines lines_;
    std::string statement_;
};

}  // namespace pellucid
