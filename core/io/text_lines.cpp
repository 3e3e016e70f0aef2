#include "core/io/text_lines.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"

namespace pellucid {

TextLines::TextLines(std::string_view text) : rest_(text) {
    if (text.starts_with("\xEF\xBB\xBF")) {
        rest_.remove_prefix(3);
    }
}

std::string_view TextLines::next() {
    const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
    const std::string_view line(rest_.begin(), std::ranges::find_if(rest_, ends_line));
    rest_.remove_prefix(line.size());
    if (!rest_.empty()) {
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    }
    ++line_number_;
    return line;
}

void TextLines::fail(std::string_view message) const {
    throw InputError(fmt::format("line {}: {}", std::max<std::size_t>(line_number_, 1), message));
}

std::string number_fault(std::string_view word) {
    return fmt::format(
        "{} is not a number; write numbers like -1.5 or 2e-3, with spaces between them",
        quote(word));
}

bool is_padding(std::string_view bytes) {
    constexpr std::string_view padding(" \t\r\n\0\x1A", 6);
    return bytes.find_first_not_of(padding) == std::string_view::npos;
}

std::size_t count_of(std::string_view part, std::string_view text) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

std::string quote(std::string_view word) {
    constexpr std::size_t longest = 40;
    std::string text = "\"";
    for (const unsigned char c : word.substr(0, longest)) {
        text += c >= ' ' && c <= '~' ? fmt::format("{:c}", c) : fmt::format("\\x{:02X}", c);
    }
    return text + (word.size() > longest ? "...\"" : "\"");
}

}  // namespace pellucid
