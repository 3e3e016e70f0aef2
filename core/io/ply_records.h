#pragma once

#include <string_view>
#include <vector>

#include "core/io/ply_header.h"
#include "core/io/text_lines.h"

namespace pellucid {

/// For each of an element's properties, its list or its single value. Doubles hold every PLY
/// integer that could be an index exactly.
using PlyRecord = std::vector<std::vector<double>>;

/// Decodes the body of a PLY file one record at a time, hiding its format.
class PlyRecords {
public:
    /// `lines` stands just after the header.
    PlyRecords(PlyFormat format, TextLines lines)
        : format_(format), lines_(lines), unread_(lines.rest()) {}

    /// Reads the next record, which is number `index` of `element`. The next call overwrites it.
    const PlyRecord& read(const PlyElement& element, std::size_t index);

    /// Throws InputError if data is left over: the header then does not describe the file.
    void expect_end() const;

    /// Throws InputError, placed at the record last read.
    [[noreturn]] void fail(std::string_view message) const;

private:
    [[noreturn]] void fail_at_end() const;
    void start_line();
    std::size_t read_length(PlyType type);
    double read_value(PlyType type);
    double read_word();
    double read_bytes(PlyType type);

    PlyFormat format_;
    TextLines lines_;
    std::string_view unread_;  // Of the current line, or of the whole of a binary body.
    std::string_view element_name_;
    std::size_t index_ = 0;
    PlyRecord record_;
};

}  // namespace pellucid
