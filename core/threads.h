#pragma once

#include <functional>

namespace pellucid {

/// Runs all that `work` does in parallel on this many threads; 0 means one for each core.
void run_on_threads(int count, const std::function<void()>& work);

}  // namespace pellucid
