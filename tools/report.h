#pragma once

#include <functional>
#include <string>

namespace pellucid {

/// What a command has to say when it is done, for people and for programs.
struct Report {
    std::string text;
    std::string json;       // One object.
    std::string failure{};  // Why a check that the user asked for did not pass, if it did not.
};

/// Whoever is waiting for a command.
struct Audience {
    std::function<void(const std::string& line)> tell = [](const std::string& /*line*/) {};
    /// Is given what is being worked on, and the share of it that is done.
    std::function<void(const std::string& label, double share)> show_progress =
        [](const std::string& /*label*/, double /*share*/) {};
};

/// Adds a line to some text, unless the line is empty.
inline void add_line(std::string& text, const std::string& line) {
    text += (text.empty() || line.empty() ? "" : "\n") + line;
}

std::string version();

}  // namespace pellucid
