#include "tools/compare/cache.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <charconv>
#include <cstdlib>

#include "core/io/file.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t digest_size = 32;
constexpr std::uintmax_t megabyte = 1'000'000;
constexpr const char* entry_extension = ".reference";

/// Calls `transfer` with the address and size of each part of a rendering, in a fixed order. A
/// count comes before what it counts, so the same steps write and read. Raw memory will do, as
/// only the build that wrote an entry can form its key.
template <class Kept, class Transfer>
void for_each_part(Kept& rendering, Transfer transfer) {
    const auto value = [&]<class T>(T& part) {
        static_assert(std::is_trivially_copyable_v<T>);
        transfer(&part, sizeof part);
    };
    const auto count = [&](auto& items) {
        std::size_t size = items.size();
        value(size);
        if constexpr (!std::is_const_v<Kept>) {
            items.resize(size);
        }
    };
    const auto grid = [&](auto& part) {
        static_assert(std::is_trivially_copyable_v<std::decay_t<decltype(part.pixels[0])>>);
        value(part.width);
        value(part.height);
        count(part.pixels);
        transfer(part.pixels.data(), std::span(part.pixels).size_bytes());
    };
    value(rendering.spp);
    value(rendering.lost_paths);
    value(rendering.seconds);
    value(rendering.picture.overall_variance);
    grid(rendering.picture.mean);
    grid(rendering.picture.variance);
    grid(rendering.guides);
    count(rendering.replicates);
    std::ranges::for_each(rendering.replicates, grid);
}

/// Removes the oldest entries, and the drafts of writers that died, until the rest fit.
void trim(const fs::path& folder, std::uintmax_t room) {
    std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const fs::path extension = entry.path().extension();
        std::error_code gone;  // Another process may be trimming too.
        const std::uintmax_t size = entry.file_size(gone);
        if (!gone && (extension == entry_extension || extension == ".partial")) {
            entries.emplace_back(entry.last_write_time(gone), size, entry.path());
        }
    }
    std::ranges::sort(entries, std::greater{});
    std::uintmax_t total = 0;
    for (const auto& [used, size, path] : entries) {
        total += size;
        if (std::error_code gone; total > room) {
            fs::remove(path, gone);
        }
    }
}

std::string environment_variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

std::string digest(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

RenderCache RenderCache::for_user() {
    std::uint32_t megabytes = 4000;
    if (const std::string limit = environment_variable("PELLUCID_CACHE_MB"); !limit.empty()) {
        const char* const end = limit.data() + limit.size();
        const auto [reached, error] = std::from_chars(limit.data(), end, megabytes);
        if (error != std::errc{} || reached != end) {
            throw InputError(fmt::format(
                "PELLUCID_CACHE_MB={}: expected a whole number of megabytes, or 0 for no cache",
                limit));
        }
    }
    fs::path home = environment_variable("XDG_CACHE_HOME");
    if (!home.is_absolute()) {
        home = fs::path(environment_variable("HOME")) / ".cache";
    }
    return {home.is_absolute() && megabytes > 0 ? home / "pellucid" : "", megabytes * megabyte};
}

std::optional<TimedRendering> RenderCache::find(const std::string& key) const {
    const fs::path file = folder / (key + entry_extension);
    std::string bytes;
    try {
        bytes = read_file(file);
    } catch (const InputError&) {
        return std::nullopt;
    }
    // An entry is its digest, then its key, then the rendering.
    std::string_view rest = std::string_view(bytes).substr(std::min(digest_size, bytes.size()));
    if (!bytes.starts_with(digest(rest)) || !rest.starts_with(key)) {
        return std::nullopt;
    }
    rest.remove_prefix(key.size());
    TimedRendering rendering;
    for_each_part(rendering, [&](void* part, std::size_t size) {
        rest.remove_prefix(rest.copy(static_cast<char*>(part), size));
    });
    std::error_code read_only;
    fs::last_write_time(file, fs::file_time_type::clock::now(), read_only);
    return rendering;
}

void RenderCache::keep(const std::string& key, const TimedRendering& rendering,
                       const Audience& audience) const {
    std::string bytes = std::string(digest_size, ' ') + key;
    std::size_t size = bytes.size();
    for_each_part(rendering, [&](const void* /*part*/, std::size_t more) { size += more; });
    if (size > most_bytes) {
        audience.tell(fmt::format(
            "the reference was not cached: it takes {} MB; raise PELLUCID_CACHE_MB to keep it",
            size / megabyte + 1));
        return;
    }
    bytes.reserve(size);
    for_each_part(rendering, [&](const void* part, std::size_t more) {
        bytes.append(static_cast<const char*>(part), more);
    });
    bytes.replace(0, digest_size, digest(std::string_view(bytes).substr(digest_size)));
    try {
        fs::create_directories(folder);
        trim(folder, most_bytes - size);
        write_file(folder / (key + entry_extension), bytes);
    } catch (const std::system_error& error) {
        audience.tell(fmt::format("the reference was not cached: {}", error.what()));
    }
}

}  // namespace pellucid
