#pragma once

#include <functional>

namespace pellucid {

/// While this lives, long work on its thread calls `poll` many times a second. That stops the work
/// by throwing, as on Ctrl-C in a program that must carry on afterwards.
class InterruptionWatch {
public:
    explicit InterruptionWatch(std::function<void()> poll);
    ~InterruptionWatch();
    InterruptionWatch(const InterruptionWatch&) = delete;
    InterruptionWatch& operator=(const InterruptionWatch&) = delete;

private:
    friend void heed_interruption();

    std::function<void()> poll_;
    InterruptionWatch* outer_;
};

/// For long loops to call where they can safely be left. It throws if watched work is to stop.
void heed_interruption();

}  // namespace pellucid
