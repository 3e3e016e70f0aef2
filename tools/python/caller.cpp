#include "tools/python/caller.h"

#include <chrono>
#include <mutex>
#include <optional>
#include <shared_mutex>

#include "core/interruption.h"
#include "core/threads.h"
#include "tools/cli/progress_bar.h"

namespace pellucid {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// Is shared by all work that reads the catalogue of materials. No one waits for it with the GIL.
std::shared_timed_mutex catalog_mutex;

/// Throws what one of them raises, such as KeyboardInterrupt.
void run_signal_handlers() {
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) {
        throw py::error_already_set();
    }
}

}  // namespace

void Caller::wait_for(const std::function<void(const Audience&)>& work) const {
    ProgressBar bar;
    Clock::time_point shown;
    const bool has_callback = !progress.is_none();
    const auto show_progress = [&](const std::string& label, double share) {
        if (!has_callback) {
            bar.show(label, share);
        } else if (share == 0 || share == 1 || Clock::now() - shown > 100ms) {
            const py::gil_scoped_acquire gil;
            progress(text_of(label), share);
            shown = Clock::now();
        }
    };
    const auto tell_line = [&](const std::string& line) {
        const py::gil_scoped_acquire gil;
        tell(text_of(line));
    };

    const py::gil_scoped_release released;
    const std::shared_lock lock(catalog_mutex);
    std::optional<InterruptionWatch> watch;
    if (gets_signals) {
        watch.emplace(run_signal_handlers);
    }
    run_on_threads(threads, [&] { work({tell_line, show_progress}); });
}

void change_catalog(const std::function<void()>& change) {
    std::unique_lock lock(catalog_mutex, std::defer_lock);
    {
        const py::gil_scoped_release released;
        while (!lock.try_lock_for(50ms)) {
            run_signal_handlers();
        }
    }
    forget_materials();
    change();
}

}  // namespace pellucid
