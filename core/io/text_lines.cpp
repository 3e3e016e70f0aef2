#include "core/io/text_lines.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"

namespace pellucid {

TextLines::TextLines(std::string_view text) : rest_(text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw InputError("the text is UTF-16; save it as UTF-8 or ASCII");
    }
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
    throw InputError(fmt::format("line {}: {}", line_number_, message));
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
