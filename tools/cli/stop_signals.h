#pragma once

#include "tools/checkpoint/job.h"

namespace pellucid {

/// Runs a job so that SIGINT and SIGTERM make it write a checkpoint. The program then ends by that
/// signal, which is how a shell or a scheduler knows that it was stopped.
Report stopping_on_signals(RenderJob job, const Audience& audience,
                           const std::function<Report(const RenderJob&)>& run);

}  // namespace pellucid
