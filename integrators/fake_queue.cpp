#include "integrators/fake_queue.h"

#include "materials/shading/batch_shader.h"

namespace pellucid {

FakeQueue::FakeQueue(const World& world) {
    for (const Material& material : world.materials) {
        const auto* fake = std::get_if<Faked>(&material.interior);
        batches_.push_back(
            {fake != nullptr ? dynamic_cast<const BatchShader*>(fake->shader.get()) : nullptr});
    }
}

bool FakeQueue::has_enough() const {
    constexpr std::size_t enough = 8192;  // More would not stay in the cache.
    return std::ranges::any_of(batches_,
                               [](const Batch& batch) { return batch.entries.size() >= enough; });
}

std::span<const ShadowQueue::Entry> FakeQueue::settle() {
    settled_.clear();
    for (auto& [shader, rows, entries] : batches_) {
        if (!entries.empty()) {
            const std::vector<Rgb> radiance = shader->shade_rows(rows);
            for (std::size_t i = 0; i < entries.size(); ++i) {
                settled_.push_back({radiance[i] * entries[i].light, entries[i].target});
            }
            rows.clear();
            entries.clear();
        }
    }
    return settled_;
}

}  // namespace pellucid
