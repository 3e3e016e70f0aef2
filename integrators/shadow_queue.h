#pragma once

#include "integrators/world.h"

namespace pellucid {

/// Light that counts if nothing is in its way. Shadow rays wait here to be traced in packets.
///
/// Entries are open until they are given a target. Whoever adds some knows only the light, and
/// leaves it to its callers to scale them and to say where they go.
class ShadowQueue {
public:
    struct Entry {
        Rgb light;
        std::uint32_t target = 0;
    };

    explicit ShadowQueue(const World& world) : world_(world) {}

    void add(const Ray& ray, Rgb light) {
        if (!is_black(light)) {
            rays_.push_back(ray);
            entries_.push_back({light});
        }
    }
    [[nodiscard]] bool has_open() const { return closed_ < entries_.size(); }
    void scale_open(Rgb factor) {
        for (std::size_t i = closed_; i < entries_.size(); ++i) {
            entries_[i].light *= factor;
        }
    }
    void close(Rgb factor, std::uint32_t target) {
        for (; closed_ < entries_.size(); ++closed_) {
            entries_[closed_] = {entries_[closed_].light * factor, target};
        }
    }
    /// Traces the open entries at once, and takes them out. Returns the light that got through.
    Rgb settle_open();

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    /// Traces all, none of which may be open. Returns what got through, until the next call.
    std::span<const Entry> settle();

private:
    const World& world_;
    std::vector<Ray> rays_;
    std::vector<Entry> entries_;
    std::vector<Entry> settled_;
    std::size_t closed_ = 0;
};

}  // namespace pellucid
