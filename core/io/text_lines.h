#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace pellucid {

/// Hands out the lines of a text, whichever of LF, CRLF and CR ends them, and counts them.
class TextLines {
public:
    /// Skips a UTF-8 byte-order mark.
    explicit TextLines(std::string_view text);

    /// The next line without its ending; empty once the text is used up.
    std::string_view next();

    /// What has not been handed out yet.
    [[nodiscard]] std::string_view rest() const { return rest_; }

    /// Of the line last handed out, from 1.
    [[nodiscard]] std::size_t line_number() const { return line_number_; }

    /// Throws InputError, placed at the line last handed out.
    [[noreturn]] void fail(std::string_view message) const;

private:
    std::string_view rest_;
    std::size_t line_number_ = 0;
};

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// Removes the first word from `line` and returns it; empty if there is none.
constexpr std::string_view take_word(std::string_view& line) {
    std::size_t begin = 0;
    while (begin < line.size() && is_blank(line[begin])) {
        ++begin;
    }
    std::size_t end = begin;
    while (end < line.size() && !is_blank(line[end])) {
        ++end;
    }
    const std::string_view word = line.substr(begin, end - begin);
    line.remove_prefix(end);
    return word;
}

/// The number that the whole word spells, in any locale. "nan" and "inf" count as numbers.
template <class Number>
std::optional<Number> parse_number(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) {
        word.remove_prefix(1);
    }
    Number number{};
    const char* const end = word.data() + word.size();
    const auto result = std::from_chars(word.data(), end, number);
    return result.ec == std::errc{} && result.ptr == end ? std::optional(number) : std::nullopt;
}

/// Why a word that `parse_number` did not take is refused.
std::string number_fault(std::string_view word);

/// Whether the bytes are only what editors and exporters leave at the end of a file.
bool is_padding(std::string_view bytes);

/// How often `part` occurs in `text`.
std::size_t count_of(std::string_view part, std::string_view text);

/// A word from a file in quotes, shortened and with odd bytes escaped, so that it is fit to print.
std::string quote(std::string_view word);

}  // namespace pellucid
