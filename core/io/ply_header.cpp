#include "core/io/ply_header.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/error.h"

namespace pellucid {
namespace {

struct NamedType {
    std::string_view name;
    std::string_view sized_name;
    PlyType type;
};

constexpr auto named_types = std::to_array<NamedType>({
    {"char", "int8", {PlyType::Kind::signed_integer, 1}},
    {"uchar", "uint8", {PlyType::Kind::unsigned_integer, 1}},
    {"short", "int16", {PlyType::Kind::signed_integer, 2}},
    {"ushort", "uint16", {PlyType::Kind::unsigned_integer, 2}},
    {"int", "int32", {PlyType::Kind::signed_integer, 4}},
    {"uint", "uint32", {PlyType::Kind::unsigned_integer, 4}},
    {"int64", "int64", {PlyType::Kind::signed_integer, 8}},
    {"uint64", "uint64", {PlyType::Kind::unsigned_integer, 8}},
    {"float", "float32", {PlyType::Kind::real, 4}},
    {"double", "float64", {PlyType::Kind::real, 8}},
});

PlyType parse_type(std::string_view word, const TextLines& lines) {
    for (const NamedType& named : named_types) {
        if (word == named.name || word == named.sized_name) {
            return named.type;
        }
    }
    lines.fail(
        fmt::format("{} is not a type; use char, uchar, short, ushort, int, uint, float or double",
                    quote(word)));
}

PlyFormat parse_format(std::string_view word, const TextLines& lines) {
    if (word == "ascii") {
        return PlyFormat::ascii;
    }
    if (word == "binary_little_endian") {
        return PlyFormat::little_endian;
    }
    if (word == "binary_big_endian") {
        return PlyFormat::big_endian;
    }
    lines.fail(fmt::format(
        "{} is not a format; use ascii, binary_little_endian or binary_big_endian", quote(word)));
}

PlyElement parse_element(std::string_view words, const TextLines& lines) {
    const std::string_view name = take_word(words);
    const std::string_view count = take_word(words);
    if (const auto number = parse_number<std::size_t>(count)) {
        return {.name = name, .count = *number, .properties = {}};
    }
    lines.fail(fmt::format("{} is not a count; write it like \"element vertex 8\"", quote(count)));
}

PlyProperty parse_property(std::string_view words, const TextLines& lines) {
    PlyProperty property;
    std::string_view type = take_word(words);
    if (type == "list") {
        property.length_type = parse_type(take_word(words), lines);
        type = take_word(words);
    }
    property.type = parse_type(type, lines);
    property.name = take_word(words);
    return property;
}

void check_counts(const PlyHeader& header, std::size_t body_bytes) {
    // As text, a value takes at least a digit and a separator, which the last may go without.
    const bool is_text = header.format == PlyFormat::ascii;
    std::size_t room = body_bytes + (is_text ? 1 : 0);
    for (const PlyElement& element : header.elements) {
        std::size_t smallest_record = 0;
        for (const PlyProperty& property : element.properties) {
            smallest_record += is_text ? 2 : property.length_type.value_or(property.type).bytes;
        }
        if (smallest_record > 0 && element.count > room / smallest_record) {
            throw InputError(fmt::format(
                "header: {} {} records cannot fit in the {} bytes that follow; the file is cut "
                "short or the count is wrong, so copy or export it again",
                element.count, quote(element.name), body_bytes));
        }
        room -= element.count * smallest_record;
    }
}

}  // namespace

PlyHeader parse_ply_header(TextLines& lines) {
    if (std::string_view first = lines.next(); take_word(first) != "ply") {
        lines.fail("this is not a PLY file; one starts with the word \"ply\", in ASCII");
    }
    std::optional<PlyFormat> format;
    PlyHeader header;
    while (!lines.rest().empty()) {
        std::string_view words = lines.next();
        const std::string_view keyword = take_word(words);
        if (keyword == "format") {
            format = parse_format(take_word(words), lines);
        } else if (keyword == "element") {
            header.elements.push_back(parse_element(words, lines));
        } else if (keyword == "property" && !header.elements.empty()) {
            header.elements.back().properties.push_back(parse_property(words, lines));
        } else if (keyword == "end_header" && format) {
            header.format = *format;
            check_counts(header, lines.rest().size());
            return header;
        } else if (!keyword.empty() && keyword != "comment" && keyword != "obj_info") {
            lines.fail(
                fmt::format("{} does not belong here; a header has a format, then each "
                            "element with its properties, then end_header",
                            quote(keyword)));
        }
    }
    lines.fail("the file ends before \"end_header\"; it is cut short, so copy or export it again");
}

}  // namespace pellucid
