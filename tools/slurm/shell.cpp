#include "tools/slurm/shell.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

namespace pellucid {
namespace {

std::string shell_word(const std::string& word) {
    const auto is_plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               std::string_view("+,-./:=@_").find(c) != std::string_view::npos;
    };
    const auto needs_escape = [](unsigned char c) { return c < ' ' || c == '\'' || c == 0x7f; };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) {
        return word;
    }
    if (std::ranges::none_of(word, needs_escape)) {
        return "'" + word + "'";
    }
    // No line break is written as it is, since sbatch looks for directives line by line.
    std::string escaped = "$'";
    for (const unsigned char c : word) {
        escaped += needs_escape(c) || c == '\\' ? fmt::format("\\{:03o}", c)
                                                : std::string(1, static_cast<char>(c));
    }
    return escaped + "'";
}

}  // namespace

std::string shell_line(const Words& words) {
    Words quoted(words.size());
    std::ranges::transform(words, quoted.begin(), shell_word);
    return fmt::format("{}", fmt::join(quoted, " "));
}

Finished run_program(const Words& words) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    Words owned = words;
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(owned, arguments.begin(), [](std::string& word) { return word.data(); });
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    std::string output;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(ends[0], buffer.data(), buffer.size())) > 0;) {
        output.append(buffer.data(), count);
    }
    close(ends[0]);
    int status = 0;
    return {error == 0 && waitpid(child, &status, 0) == child && status == 0, output};
}

}  // namespace pellucid
