#include "core/threads.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

namespace pellucid {

void run_on_threads(int count, const std::function<void()>& work) {
    const int threads = count > 0 ? count : tbb::info::default_concurrency();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(work);
}

}  // namespace pellucid
