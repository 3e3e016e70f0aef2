#include "integrators/shadow_queue.h"

namespace pellucid {

Rgb ShadowQueue::settle_open() {
    Rgb total;
    for (std::size_t i = closed_; i < entries_.size(); ++i) {
        total += entries_[i].light * world_.transmittance(rays_[i]);
    }
    rays_.resize(closed_);
    entries_.resize(closed_);
    return total;
}

std::span<const ShadowQueue::Entry> ShadowQueue::settle() {
    settled_.clear();
    const bool may_get_past = world_.has_blockers_that_let_light_by();
    for (std::size_t first = 0; first < rays_.size(); first += Bvh::packet_size) {
        const std::span<const Ray> packet =
            std::span(rays_).subspan(first, std::min(rays_.size() - first, Bvh::packet_size));
        const std::uint32_t blocked = world_.geometry().bvh().occluded(packet);
        for (std::size_t i = 0; i < packet.size(); ++i) {
            const auto [light, target] = entries_[first + i];
            if (((blocked >> i) & 1U) == 0) {
                settled_.push_back({light, target});
            } else if (may_get_past) {
                settled_.push_back({light * world_.transmittance_of_blockers(packet[i]), target});
            }
        }
    }
    rays_.clear();
    entries_.clear();
    closed_ = 0;
    return settled_;
}

}  // namespace pellucid
