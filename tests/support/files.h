#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace pellucid::testing {

/// A fresh folder that is removed with all it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
        return path_ / name;
    }
    /// Writes a file in the folder and returns its path.
    [[nodiscard]] std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

std::filesystem::path source_folder();

/// The optional folder of third-party assets and scenes beside the checkout. When it is absent,
/// this reports the calling test as skipped.
std::optional<std::filesystem::path> shared_folder();

}  // namespace pellucid::testing
