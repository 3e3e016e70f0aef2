#include "core/io/file.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "core/error.h"
#include "core/io/draft.h"
#include "core/io/held_files.h"
#include "core/io/mapped_file.h"

namespace pellucid {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
    if (const auto held = find_held(path)) {
        return content_of<std::string>(*held);
    }
    return std::string(MappedFile(path).bytes());
}

void write_file(const fs::path& path, std::string_view bytes) { Draft(path, bytes).publish(); }

void require_writable(const fs::path& path) {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(fmt::format("{}: {}", path.string(), cause));
    };
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        refuse(fmt::format("is {}; name a file to write",
                           fs::is_directory(status) ? "a folder" : "a device or a pipe"));
    }
    if (fs::exists(status) && access(path.c_str(), W_OK) != 0) {
        refuse("the file is read-only; write to another");
    }
    if (status.type() == fs::file_type::not_found && !fs::is_directory(folder, error)) {
        refuse(fmt::format("there is no folder {}; create it first", folder.string()));
    }
    // Permissions do not tell of a full disk, a read-only one, or a name that is too long.
    try {
        const Draft trial(path, "trial");
    } catch (const std::system_error& failure) {
        refuse(fmt::format("this is not writable ({}); choose another place",
                           failure.code().message()));
    }
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

std::string lower_case(std::string text) {
    // Not std::tolower, which follows the locale of a program that embeds this one.
    std::ranges::transform(text, text.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
    return text;
}

}  // namespace pellucid
