#pragma once

#include "core/geometry/geometry.h"

namespace pellucid {

/// The set of bodies that a point lies in. Where they overlap, the one of highest priority fills
/// the space, and among equals the one listed last in the scene.
class Enclosure {
public:
    static constexpr int capacity = 6;

    struct Entry {
        std::uint32_t body = 0;
        // Where the path came in.
        std::uint32_t triangle = 0;
        Vec2 barycentric{};
    };

    [[nodiscard]] bool is_air() const { return count_ == 0; }
    /// The body that fills the space, unless it is air.
    [[nodiscard]] const Entry& innermost() const { return entries_[count_ - 1]; }
    [[nodiscard]] bool is_nested() const { return count_ > 1; }
    [[nodiscard]] bool contains(std::uint32_t body) const { return find(body) < count_; }

    [[nodiscard]] bool is_filled_like(const Enclosure& other) const {
        return is_air() || other.is_air() ? is_air() == other.is_air()
                                          : innermost().body == other.innermost().body;
    }

    static bool outranks(const Geometry& geometry, std::uint32_t a, std::uint32_t b) {
        return std::pair(geometry.shape(a).priority, a) > std::pair(geometry.shape(b).priority, b);
    }

    /// Fails if there is no room.
    bool enter(const Geometry& geometry, Entry entry) {
        if (contains(entry.body) || count_ == capacity) {
            return contains(entry.body);
        }
        int place = count_++;
        for (; place > 0 && outranks(geometry, entries_[place - 1].body, entry.body); --place) {
            entries_[place] = entries_[place - 1];
        }
        entries_[place] = entry;
        return true;
    }

    void leave(std::uint32_t body) {
        if (const int place = find(body); place < count_) {
            std::shift_left(entries_.begin() + place, entries_.begin() + count_, 1);
            --count_;
        }
    }

private:
    [[nodiscard]] int find(std::uint32_t body) const {
        int place = 0;
        while (place < count_ && entries_[place].body != body) {
            ++place;
        }
        return place;
    }

    std::array<Entry, capacity> entries_{};  // By rising rank.
    int count_ = 0;
};

}  // namespace pellucid
