#include "core/io/ply_records.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/error.h"

namespace pellucid {

const PlyRecord& PlyRecords::read(const PlyElement& element, std::size_t index) {
    element_name_ = element.name;
    index_ = index;
    if (format_ == PlyFormat::ascii) {
        start_line();
    }
    record_.resize(element.properties.size());
    for (std::size_t i = 0; i < record_.size(); ++i) {
        const PlyProperty& property = element.properties[i];
        record_[i].resize(property.length_type ? read_length(*property.length_type) : 1);
        for (double& value : record_[i]) {
            value = read_value(property.type);
        }
    }
    if (format_ == PlyFormat::ascii && !take_word(unread_).empty()) {
        fail(
            "the line has more values than the header declares; correct the header's counts and "
            "properties");
    }
    return record_;
}

void PlyRecords::expect_end() const {
    if (!is_padding(format_ == PlyFormat::ascii ? lines_.rest() : unread_)) {
        fail("data follows this, the last record that the header declares; correct its counts");
    }
}

void PlyRecords::fail(std::string_view message) const {
    const std::string placed = fmt::format("{} {}: {}", element_name_, index_, message);
    if (format_ == PlyFormat::ascii) {
        lines_.fail(placed);
    }
    throw InputError(placed);
}

void PlyRecords::fail_at_end() const {
    if (format_ == PlyFormat::ascii && !lines_.rest().empty()) {
        fail(
            "the line has fewer values than the header declares; correct the header's counts and "
            "properties");
    }
    fail("the file ends here; it is cut short, so copy or export it again");
}

void PlyRecords::start_line() {
    do {
        unread_ = lines_.next();
    } while (unread_.find_first_not_of(" \t") == std::string_view::npos && !lines_.rest().empty());
}

std::size_t PlyRecords::read_length(PlyType type) {
    const double length = read_value(type);
    if (length < 0 || length != std::floor(length)) {
        fail(fmt::format("{} is not the length of a list; check the header's counts and types",
                         length));
    }
    if (length > static_cast<double>(unread_.size())) {
        fail_at_end();
    }
    return static_cast<std::size_t>(length);
}

double PlyRecords::read_value(PlyType type) {
    return format_ == PlyFormat::ascii ? read_word() : read_bytes(type);
}

double PlyRecords::read_word() {
    const std::string_view word = take_word(unread_);
    if (const auto number = parse_number<double>(word)) {
        return *number;
    }
    if (word.empty()) {
        fail_at_end();
    }
    fail(number_fault(word));
}

double PlyRecords::read_bytes(PlyType type) {
    if (unread_.size() < type.bytes) {
        fail_at_end();
    }
    const auto bits_of = [&]<class Word>(Word word) -> std::uint64_t {
        auto* const bytes = reinterpret_cast<char*>(&word);
        std::memcpy(bytes, unread_.data(), sizeof word);
        if ((format_ == PlyFormat::big_endian) != (std::endian::native == std::endian::big)) {
            std::reverse(bytes, bytes + sizeof word);
        }
        return word;
    };
    const std::uint64_t bits = type.bytes == 4   ? bits_of(std::uint32_t{})
                               : type.bytes == 1 ? bits_of(std::uint8_t{})
                               : type.bytes == 2 ? bits_of(std::uint16_t{})
                                                 : bits_of(std::uint64_t{});
    unread_.remove_prefix(type.bytes);

    if (type.kind == PlyType::Kind::real) {
        return type.bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                               : std::bit_cast<double>(bits);
    }
    const auto value = static_cast<double>(bits);
    const int width = 8 * static_cast<int>(type.bytes);
    const bool is_negative =
        type.kind == PlyType::Kind::signed_integer && std::bit_width(bits) == 8 * type.bytes;
    return is_negative ? value - std::ldexp(1.0, width) : value;  // Two's complement.
}

}  // namespace pellucid
