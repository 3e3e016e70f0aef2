#pragma once

#include "integrators/shadow_queue.h"

namespace pellucid {

class BatchShader;

/// Samples of the fakes that shade in batches. They wait here until there are enough.
class FakeQueue {
public:
    struct Batch {
        const BatchShader* shader = nullptr;
        std::vector<float> rows{};
        std::vector<ShadowQueue::Entry> entries{};  // Each row's weight, and where its light goes.
    };

    explicit FakeQueue(const World& world);

    /// Null unless the material shades in batches.
    Batch* batch_of(std::uint32_t material) {
        return batches_[material].shader != nullptr ? &batches_[material] : nullptr;
    }

    /// Whether a call to a script would be a small part of shading them.
    [[nodiscard]] bool has_enough() const;
    /// Shades all. Returns their light, until the next call.
    std::span<const ShadowQueue::Entry> settle();

private:
    std::vector<Batch> batches_;  // By material.
    std::vector<ShadowQueue::Entry> settled_;
};

}  // namespace pellucid
