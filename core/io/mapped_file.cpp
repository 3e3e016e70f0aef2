#include "core/io/mapped_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/error.h"

namespace pellucid {

MappedFile::MappedFile(const std::filesystem::path& path) {
    const auto unreadable = [&](std::error_code error) {
        return InputError(
            fmt::format("{}: cannot read the file: {}", path.string(), error.message()));
    };
    std::error_code error;
    size_ = std::filesystem::file_size(path, error);
    if (error) {
        throw unreadable(error);
    }
    if (size_ == 0) {
        return;
    }
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        throw unreadable({errno, std::generic_category()});
    }
    address_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
    error.assign(errno, std::generic_category());
    close(descriptor);
    if (address_ == MAP_FAILED) {
        throw unreadable(error);
    }
}

MappedFile::~MappedFile() {
    if (size_ > 0) {
        munmap(address_, size_);
    }
}

}  // namespace pellucid
