#include "core/io/file.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <system_error>

#include "core/error.h"
#include "core/io/held_files.h"

namespace pellucid {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
    if (const auto held = find_held(path)) {
        return content_of<std::string>(*held);
    }
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (!error) {
        std::string bytes(size, '\0');
        if (std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
            return bytes;
        }
        error.assign(errno, std::generic_category());
    }
    throw InputError(fmt::format("{}: cannot read the file: {}", path.string(), error.message()));
}

void write_file(const fs::path& path, std::string_view bytes) {
    const fs::path draft = path.parent_path() / fmt::format(".pellucid-{}.partial", gettid());
    std::ofstream stream(draft, std::ios::binary);
    stream.write(bytes.data(), std::ssize(bytes));
    stream.close();
    std::error_code error(stream ? 0 : errno, std::generic_category());
    if (stream) {
        fs::rename(draft, path, error);
    }
    if (!stream || error) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw std::system_error(error, fmt::format("{}: cannot write the file", path.string()));
    }
}

void require_writable(const fs::path& path) {
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        throw InputError(fmt::format("{}: is a folder; name a file to write", path.string()));
    }
    if (!fs::is_directory(folder, ignored)) {
        throw InputError(fmt::format("{}: there is no folder {}; create it first", path.string(),
                                     folder.string()));
    }
    if (access(folder.c_str(), W_OK | X_OK) != 0) {
        throw InputError(fmt::format("{}: the folder {} is not writable; choose another",
                                     path.string(), folder.string()));
    }
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

std::string lower_case(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
    return text;
}

}  // namespace pellucid
