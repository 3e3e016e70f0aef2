#include "tools/checkpoint/job.h"

#include <fmt/core.h>

#include <charconv>
#include <chrono>

#include "core/io/file.h"
#include "tools/checkpoint/checkpoint.h"
#include "tools/checkpoint/earlier_work.h"
#include "tools/render.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;

/// Says when the next checkpoint is due.
class CheckpointClock {
public:
    CheckpointClock(std::optional<double> interval, const View& view) : interval_(interval) {
        constexpr double guessed_cost = 2e-6;  // Seconds a pixel, until one has been timed.
        plan(guessed_cost * view.width * view.height);
    }

    [[nodiscard]] bool is_due() const { return now() >= due_; }

    void time(const std::function<void()>& write) {
        const double began = now();
        write();
        plan(now() - began);
    }

private:
    [[nodiscard]] double now() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

    /// By default a kill loses at most a tenth of the work, and writing takes at most a hundredth
    /// of the time. Where those conflict, the second wins.
    void plan(double cost) {
        const double wait =
            interval_.value_or(std::max(std::clamp(now() / 10, 5.0, 300.0), 100 * cost));
        due_ = wait > 0 ? now() + wait : infinity;
    }

    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::optional<double> interval_;
    double due_ = 0;
};

/// One picture's way to its file.
///
/// Only a finished picture takes the place of an earlier file. So checkpoints go to the output
/// itself if there is none, or if it is the checkpoint that is being continued, and else beside it.
class JobRunner {
public:
    JobRunner(const RenderJob& job, const Scene& scene, const Node& written, const fs::path& output,
              const Audience& audience)
        : job_(job),
          scene_(scene),
          audience_(audience),
          record_(blank_record(scene, job.part)),
          output_(output, record_, written),
          beside_(checkpoint_beside(output), record_, written),
          is_exr_(extension_of(output) == ".exr"),
          is_in_place_(is_exr_ &&
                       (!fs::exists(output) || (job.resumes && output_.is_unfinished()))) {}

    Report run() {
        if (job_.resumes && output_.satisfies(scene_)) {
            record_ = is_exr_ ? Checkpoint::read(output_.file).record : *output_.record;
            remove_spent_checkpoint();
            return record_.report("Kept", output_.file, 0);
        }
        if (!is_in_place_) {
            require_safe_output(scene_, beside_.file);
        }
        Gathering gathering = job_.resumes ? resume() : start_afresh();
        CheckpointClock clock(job_.checkpoint_seconds, scene_.view);
        const Keeper keeper{
            [&] { return clock.is_due(); }, job_.wants_stop,
            [&](const Rendering& so_far) { clock.time([&] { pause(gathering, so_far); }); }};
        const TimedRendering rendering = render_for(audience_, label(), scene_, gathering, keeper);
        finish(gathering, rendering);
        return record_.report("Wrote", output_.file, rendering.seconds);
    }

private:
    [[nodiscard]] std::string label() const { return output_.file.filename().string(); }
    [[nodiscard]] const EarlierWork& furthest() const {
        return beside_.reached() > output_.reached() ? beside_ : output_;
    }

    [[nodiscard]] Gathering blank() const {
        return {scene_.view.width, scene_.view.height, job_.part.value_or(SamplePart{})};
    }

    [[nodiscard]] Gathering start_afresh() const {
        if (furthest().is_unfinished()) {
            audience_.tell(
                fmt::format("{}: starting again; --resume would go on from the {:.0f} spp in {}",
                            label(), furthest().reached(), furthest().file.string()));
        }
        return blank();
    }

    [[nodiscard]] Gathering resume() const {
        // A checkpoint of ours beside some other picture is from a render that was to replace it.
        for (const std::string& objection :
             {beside_.record ? "" : output_.objection,
              is_in_place_ && output_.record ? "" : beside_.objection}) {
            if (!objection.empty()) {
                throw InputError(objection +
                                 ". It is left as it was; to replace it, leave out --resume");
            }
        }
        const EarlierWork& work = furthest();
        if (work.reached() == 0) {
            if (work.record) {
                warn_of_restart(work);
            }
            return blank();
        }
        audience_.tell(fmt::format("{}: resuming from {:.0f} spp", label(), work.reached()));
        return Checkpoint::read(work.file, *work.record).gathering();
    }

    void warn_of_restart(const EarlierWork& work) const {
        const std::string cause =
            fmt::format("{}: holds only a picture, with no sums to go on from", work.file.string());
        if (scene_.settings.seconds || scene_.settings.spp < work.record->spp) {
            throw InputError(
                fmt::format("{}; to replace it, ask for at least its {} spp, or leave out --resume",
                            cause, work.record->spp));
        }
        audience_.tell(cause + "; starting again");
    }

    void pause(const Gathering& gathering, const Rendering& so_far) {
        note_progress(record_, gathering, so_far.picture);
        record_.holds_sums = true;
        const EarlierWork& target = is_in_place_ ? output_ : beside_;
        const bool is_stopping = job_.wants_stop && job_.wants_stop();
        try {
            if (record_.reached > target.reached()) {
                write_file(target.file,
                           encode_checkpoint(picture_part(scene_, so_far), record_, gathering));
                has_written_beside_ = !is_in_place_;
            }
        } catch (const std::system_error& error) {
            if (is_stopping) {
                throw;
            }
            audience_.tell(fmt::format("no checkpoint, but rendering goes on: {}", error.what()));
        }
        if (is_stopping) {
            audience_.show_progress(label(), 1);
            const double reached = std::max(record_.reached, target.reached());
            throw Interrupted(
                reached > 0 ? fmt::format("Stopped. {} holds {:.1f} spp; add --resume to go on",
                                          target.file.string(), reached)
                            : "Stopped before the first sample");
        }
    }

    void finish(const Gathering& gathering, const Rendering& rendering) {
        note_progress(record_, gathering, rendering.picture);
        record_.is_finished = true;
        record_.holds_sums = is_exr_ && job_.keeps_sums;
        write_file(output_.file,
                   is_exr_ ? encode_checkpoint(picture_part(scene_, rendering), record_, gathering)
                           : encode_png(rendering.picture.mean, record_));
        remove_spent_checkpoint();
    }

    void remove_spent_checkpoint() const {
        if (has_written_beside_ ||
            (beside_.is_unfinished() && beside_.reached() <= record_.reached)) {
            fs::remove(beside_.file);
        }
    }

    const RenderJob& job_;
    const Scene& scene_;
    const Audience& audience_;
    RenderRecord record_;
    EarlierWork output_;
    EarlierWork beside_;
    bool is_exr_;
    bool is_in_place_;
    bool has_written_beside_ = false;
};

}  // namespace

SamplePart parse_part(const std::string& text) {
    SamplePart part{-1, 0};
    const char* const end = text.data() + text.size();
    const char* const slash = std::from_chars(text.data(), end, part.index).ptr;
    if (*slash != '/' || std::from_chars(slash + 1, end, part.count).ptr != end || part.index < 0 ||
        part.index >= part.count || part.count > SamplePart::most_parts) {
        throw InputError(fmt::format(
            "--part {}: expected I/N, with I from 0 to N - 1 and N at most {}, as in 0/4", text,
            SamplePart::most_parts));
    }
    return part;
}

fs::path checkpoint_beside(const fs::path& output) { return output.string() + ".checkpoint.exr"; }

void check_job(const RenderJob& job, const fs::path& output, bool is_timed) {
    require_picture_name(output);
    if (job.part && (extension_of(output) != ".exr" || !job.keeps_sums)) {
        throw InputError(fmt::format(
            "{}: a part is merged by its sums, so write it as an .exr, without --picture-only",
            output.string()));
    }
    if (job.part && is_timed) {
        throw InputError("--part: all parts must stop at the same count; give --spp, not --time");
    }
}

Report run_job(const RenderJob& job, const Scene& scene, const Node& written,
               const fs::path& output, const Audience& audience) {
    return JobRunner(job, scene, written, output, audience).run();
}

}  // namespace pellucid
