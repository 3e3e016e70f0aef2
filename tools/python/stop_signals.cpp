// In place of the program's own, which takes over the process's signals and ends it.

#include "tools/cli/stop_signals.h"

#include <atomic>
#include <csignal>

#include "tools/python/caller.h"

namespace pellucid {
namespace {

[[noreturn]] void raise_interrupt() {
    const py::gil_scoped_acquire gil;
    PyErr_SetNone(PyExc_KeyboardInterrupt);
    throw py::error_already_set();
}

/// Has Ctrl-C call a function, unless this is not the main thread or the script has a handler of
/// its own. Returns whether it does.
bool divert_interrupt(const std::function<void()>& on_interrupt) {
    const py::gil_scoped_acquire gil;
    const py::module_ signal = py::module_::import("signal");
    const py::module_ threading = py::module_::import("threading");
    if (!threading.attr("current_thread")().is(threading.attr("main_thread")()) ||
        !signal.attr("getsignal")(SIGINT).is(signal.attr("default_int_handler"))) {
        return false;
    }
    signal.attr("signal")(SIGINT, py::cpp_function([=](const py::args&) { on_interrupt(); }));
    return true;
}

void restore_interrupt() {
    const py::gil_scoped_acquire gil;
    const py::module_ signal = py::module_::import("signal");
    signal.attr("signal")(SIGINT, signal.attr("default_int_handler"));
}

}  // namespace

/// KeyboardInterrupt waits until a checkpoint is written, unless Ctrl-C is pressed again.
Report stopping_on_signals(RenderJob job, const Audience& audience,
                           const std::function<Report(const RenderJob&)>& run) {
    struct State {
        std::atomic<bool> is_job_listening = false;
        std::atomic<bool> wants_stop = false;
    };
    const auto state = std::make_shared<State>();
    job.wants_stop = [state] {
        state->is_job_listening = true;
        return state->wants_stop.load();
    };
    const bool is_diverted = divert_interrupt([state] {
        if (!state->is_job_listening || state->wants_stop.exchange(true)) {
            raise_interrupt();
        }
    });
    Report report;
    std::exception_ptr failure;
    std::string last_words;
    try {
        report = run(job);
    } catch (const Interrupted& stop) {
        last_words = stop.what();
    } catch (...) {
        failure = std::current_exception();
    }
    if (is_diverted) {
        restore_interrupt();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
    if (!last_words.empty()) {
        audience.tell(last_words);
    }
    if (state->wants_stop) {
        raise_interrupt();
    }
    return report;
}

}  // namespace pellucid
