#include "core/interruption.h"

#include <tbb/task_group.h>

#include <atomic>
#include <chrono>
#include <stdexcept>
#include <utility>

namespace pellucid {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<int> watches = 0;  // On all threads.
thread_local InterruptionWatch* own_watch = nullptr;
thread_local Clock::time_point last_poll;

}  // namespace

InterruptionWatch::InterruptionWatch(std::function<void()> poll)
    : poll_(std::move(poll)), outer_(std::exchange(own_watch, this)) {
    last_poll = Clock::now();
    ++watches;
}

InterruptionWatch::~InterruptionWatch() {
    --watches;
    own_watch = outer_;
}

void heed_interruption() {
    if (watches.load(std::memory_order_relaxed) == 0) {
        return;
    }
    if (own_watch != nullptr && Clock::now() - last_poll > std::chrono::milliseconds(50)) {
        own_watch->poll_();
        last_poll = Clock::now();
    }
    // Another task of this loop has thrown. That exception is the one that the loop passes on.
    if (tbb::is_current_task_group_canceling()) {
        throw std::runtime_error("interrupted");
    }
}

}  // namespace pellucid
