#pragma once

#include <filesystem>
#include <optional>

#include "tools/render.h"

namespace pellucid {

/// 128 bits that stand for some bytes, in hexadecimal.
std::string digest(std::string_view bytes);

/// Renderings on disk, by key. Any number of processes may share one folder.
struct RenderCache {
    std::filesystem::path folder{};  // If it is empty, nothing is kept.
    std::uintmax_t most_bytes = 0;

    /// pellucid/ in $XDG_CACHE_HOME or ~/.cache. $PELLUCID_CACHE_MB is its limit.
    static RenderCache for_user();

    /// An entry that is damaged counts as absent.
    [[nodiscard]] std::optional<TimedRendering> find(const std::string& key) const;
    /// Drops the entries that have gone longest unused, to make room. A failure is only told of,
    /// since the rendering itself is sound.
    void keep(const std::string& key, const TimedRendering& rendering,
              const Audience& audience) const;
};

}  // namespace pellucid
