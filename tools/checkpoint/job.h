#pragma once

#include "core/image/film.h"
#include "scenes/scene.h"
#include "tools/report.h"

namespace pellucid {

/// How a picture is rendered to a file. None of this changes the samples.
struct RenderJob {
    std::optional<SamplePart> part{};
    bool resumes = false;
    bool keeps_sums = true;  // In a finished EXR, so that it can be taken to more samples.
    /// Between checkpoints, or 0 for none until it is stopped. By default it suits their cost.
    std::optional<double> checkpoint_seconds{};
    /// Is asked often while samples are taken, by one thread at a time. Once it says so, a
    /// checkpoint is written and `Interrupted` is thrown.
    std::function<bool()> wants_stop{};
};

class Interrupted : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// "I/N"
SamplePart parse_part(const std::string& text);

/// Where checkpoints go when they cannot go to the output itself.
std::filesystem::path checkpoint_beside(const std::filesystem::path& output);

/// Fails unless the job makes sense for a picture of this name.
void check_job(const RenderJob& job, const std::filesystem::path& output, bool is_timed);

/// Renders a scene to a safe output. `written` is its JSON from before it was loaded.
Report run_job(const RenderJob& job, const Scene& scene, const Node& written,
               const std::filesystem::path& output, const Audience& audience);

}  // namespace pellucid
