#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pellucid {

/// The bytes of a file. Throws InputError if it cannot be read.
std::string read_file(const std::filesystem::path& path);

/// Writes a file whole or not at all: on failure, any earlier file stays as it was.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws InputError unless `write_file` could create this file. Touches nothing.
void require_writable(const std::filesystem::path& path);

/// The extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

std::string lower_case(std::string text);

}  // namespace pellucid
