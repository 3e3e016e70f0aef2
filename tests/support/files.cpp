#include "tests/support/files.h"

#include <cstdlib>
#include "tests/support/catch.h"

#include "core/io/file.h"

namespace pellucid::testing {

ScratchFolder::ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "pellucid-test-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
    write_file(path_ / name, bytes);
    return path_ / name;
}

std::filesystem::path source_folder() { return PELLUCID_SOURCE_DIR; }

std::optional<std::filesystem::path> shared_folder() {
    const auto folder = source_folder().parent_path() / "shared";
    if (!std::filesystem::exists(folder / "assets")) {
        WARN("skipped: needs " << folder.string());
        return std::nullopt;
    }
    return folder;
}

}  // namespace pellucid::testing
