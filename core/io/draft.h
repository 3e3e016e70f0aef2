#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pellucid {

/// The next content of a file, held on disk beside it under a hidden name. It is removed unless it
/// is published. A symbolic link is followed, and the file keeps its permissions.
class Draft {
public:
    /// Returns once the bytes are on the disk. Throws std::system_error.
    Draft(const std::filesystem::path& file, std::string_view bytes);
    ~Draft();
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    /// Takes the file's place in one step.
    void publish();

private:
    std::filesystem::path file_;
    std::filesystem::path hidden_;
};

struct NamedBytes {
    std::string name;
    std::string bytes;
};

/// Writes files that belong together, in a folder that it makes if need be. None replaces an
/// earlier one until all are on the disk.
void write_files(const std::filesystem::path& folder, const std::vector<NamedBytes>& files);

}  // namespace pellucid
