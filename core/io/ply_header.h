#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/io/text_lines.h"

namespace pellucid {

enum class PlyFormat { ascii, little_endian, big_endian };

struct PlyType {
    enum class Kind { signed_integer, unsigned_integer, real };
    Kind kind = Kind::real;
    std::size_t bytes = 0;
};

struct PlyProperty {
    std::string_view name;
    PlyType type;
    std::optional<PlyType> length_type;  // Only a list has one.
};

/// A table in the file: `count` records, each with a value or a list for every property.
struct PlyElement {
    std::string_view name;
    std::size_t count = 0;
    std::vector<PlyProperty> properties;
};

/// Its names point into the file's bytes.
struct PlyHeader {
    PlyFormat format = PlyFormat::ascii;
    std::vector<PlyElement> elements;
};

/// Reads up to and including "end_header". Throws InputError if the header is malformed or promises
/// more records than the rest of the file could hold, so its counts are safe to allocate for.
PlyHeader parse_ply_header(TextLines& lines);

}  // namespace pellucid
