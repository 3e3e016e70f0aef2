#pragma once

#include <filesystem>
#include <string_view>

namespace pellucid {

/// The bytes of a file, which are fetched only as they are looked at. So a file of any size can be
/// refused by its header at no cost.
class MappedFile {
public:
    /// Throws InputError if the file cannot be read.
    explicit MappedFile(const std::filesystem::path& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    [[nodiscard]] std::string_view bytes() const {
        return {static_cast<const char*>(address_), size_};
    }

private:
    void* address_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace pellucid
