#include "core/io/draft.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <deque>
#include <random>
#include <system_error>

namespace pellucid {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& file, int error) {
    throw std::system_error(error, std::generic_category(),
                            fmt::format("{}: cannot write the file", file.string()));
}

/// Random, since machines that share a folder also share process numbers.
std::string hidden_name() {
    std::random_device random;
    return fmt::format(".pellucid-{:08x}{:08x}.partial", random(), random());
}

/// Returns 0, or the number of the error.
int fill(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    // Otherwise a power cut could leave the new name with no content.
    return fsync(descriptor) == 0 ? 0 : errno;
}

}  // namespace

Draft::Draft(const fs::path& file, std::string_view bytes)
    : file_(fs::is_regular_file(file) && fs::is_symlink(file) ? fs::canonical(file) : file),
      hidden_(file_.parent_path() / hidden_name()) {
    const int descriptor = open(hidden_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        fail_to_write(file_, errno);
    }
    if (struct stat earlier{}; stat(file_.c_str(), &earlier) == 0) {
        fchmod(descriptor, earlier.st_mode & ACCESSPERMS);
    }
    int error = fill(descriptor, bytes);
    if (close(descriptor) != 0 && error == 0) {
        error = errno;
    }
    if (error != 0) {
        unlink(hidden_.c_str());
        fail_to_write(file_, error);
    }
}

Draft::~Draft() {
    if (!hidden_.empty()) {
        unlink(hidden_.c_str());
    }
}

void Draft::publish() {
    if (rename(hidden_.c_str(), file_.c_str()) != 0) {
        fail_to_write(file_, errno);
    }
    hidden_.clear();
}

void write_files(const fs::path& folder, const std::vector<NamedBytes>& files) {
    fs::create_directories(folder);
    std::deque<Draft> drafts;
    for (const auto& [name, bytes] : files) {
        drafts.emplace_back(folder / name, bytes);
    }
    for (Draft& draft : drafts) {
        draft.publish();
    }
}

}  // namespace pellucid
