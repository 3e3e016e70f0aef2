#include "core/io/held_files.h"

#include <map>
#include <mutex>

#include "core/error.h"

namespace pellucid {
namespace {

std::mutex mutex;
std::map<std::string, std::weak_ptr<const HeldFile>> files;

}  // namespace

std::shared_ptr<const HeldFile> hold(HeldFile file) {
    const std::scoped_lock lock(mutex);
    std::erase_if(files, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<const HeldFile>& entry = files[file.name];
    std::shared_ptr<const HeldFile> held = entry.lock();
    if (!held) {
        entry = held = std::make_shared<const HeldFile>(std::move(file));
    }
    return held;
}

std::shared_ptr<const HeldFile> find_held(const std::filesystem::path& path) {
    const std::scoped_lock lock(mutex);
    const auto found = files.find(path.filename().string());
    return found == files.end() ? nullptr : found->second.lock();
}

template <class Content>
const Content& content_of(const HeldFile& file) {
    if (!std::holds_alternative<Content>(file.content)) {
        throw InputError(file.name + ": this kind of data cannot be used here");
    }
    return std::get<Content>(file.content);
}

template const std::string& content_of(const HeldFile&);
template const Image& content_of(const HeldFile&);
template const PolygonMesh& content_of(const HeldFile&);

}  // namespace pellucid
