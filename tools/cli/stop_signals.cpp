#include "tools/cli/stop_signals.h"

#include <atomic>
#include <csignal>
#include <ctime>

namespace pellucid {
namespace {

std::atomic<bool> is_job_listening = false;
std::atomic<int> received = 0;
std::atomic<std::time_t> received_at = 0;

void end_by(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// Wrappers such as `timeout` send a signal twice at once, so only a later Ctrl-C means "now".
void on_signal(int signal) {
    const std::time_t now = std::time(nullptr);
    if (received == 0) {
        received_at = now;
        received = signal;
    }
    if (!is_job_listening || (signal == SIGINT && now > received_at + 1)) {
        end_by(signal);
    }
}

}  // namespace

Report stopping_on_signals(RenderJob job, const Audience& audience,
                           const std::function<Report(const RenderJob&)>& run) {
    struct sigaction action {};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    job.wants_stop = [] {
        is_job_listening = true;
        return received != 0;
    };
    try {
        return run(job);
    } catch (const Interrupted& stop) {
        audience.tell(stop.what());
        end_by(received);
        throw;
    }
}

}  // namespace pellucid
