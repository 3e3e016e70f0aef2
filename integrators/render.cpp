#include "integrators/render.h"

#include <tbb/parallel_for.h>

#include <chrono>

#include "integrators/fake_shading.h"
#include "integrators/pass.h"
#include "integrators/sample_shares.h"

namespace pellucid {
namespace {

/// One call of `render`: it decides on the passes, and makes pictures of what they gather.
class Renderer {
public:
    Renderer(const World& world, const View& view, const RenderSettings& settings,
             const Progress& progress, Gathering& gathering, const Keeper& keeper)
        : world_(bake_fakes(world, view.camera)),
          view_(view),
          settings_(settings),
          progress_(progress),
          gathering_(gathering),
          keeper_(keeper),
          key_(derive(avalanche(settings.seed), settings.stream)),
          first_spp_(gathering.spp),
          screen_(world_, view, gathering.unfiltered),
          shares_(view.width, view.height) {
        const int most_spp = settings.seconds || settings.next_spp
                                 ? RenderSettings::most_spp
                                 : std::max(settings.spp, gathering.spp);
        rendering_.guides = trace_guides(world_, view, std::min(most_spp, Guide::samples));
    }

    Rendering run() && {
        if (settings_.seconds) {
            run_against_clock(*settings_.seconds);
        } else {
            advance_to(settings_.spp);
        }
        develop();
        while (settings_.next_spp) {
            const int goal = settings_.next_spp(rendering_.picture, rendering_.spp);
            if (goal <= rendering_.spp) {
                break;
            }
            advance_to(goal);
            develop();
        }
        return std::move(rendering_);
    }

private:
    [[nodiscard]] double elapsed() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

    /// Each step takes as many samples as the last one's pace leaves time for, but no more than
    /// all before it, in case that pace was a fluke.
    void run_against_clock(double seconds) {
        for (int more = 2; more > 0;) {
            const int goal = std::min(gathering_.spp + more, RenderSettings::most_spp);
            prepare_shares(goal);
            const double began = elapsed();
            advance_to(goal);
            const double affordable = (seconds - elapsed()) * more / (elapsed() - began);
            more = static_cast<int>(std::clamp<double>(
                affordable, 0, std::min(goal - first_spp_, RenderSettings::most_spp - goal)));
        }
    }

    void advance_to(int goal) {
        const SamplePart part = gathering_.part;
        while (gathering_.spp < goal) {
            const int from = gathering_.spp;
            const int to = keeper_.wants_pause ? end_of_pass(from, goal) : goal;
            prepare_shares(to);
            complete({shares_.samples(to), part.share_of(to) - part.share_of(from), key_,
                      gathering_, screen_},
                     [&](double share) {
                         report((std::lerp(from, to, share) - first_spp_) / (goal - first_spp_));
                     });
            gathering_.spp = to;
        }
    }

    /// Passes grow quickly, as threads idle at the end of each. They stop growing while a pixel
    /// still takes no longer than a task, since a stop has to wait for the pixels under way.
    [[nodiscard]] int end_of_pass(int from, int goal) const {
        const double parts = gathering_.part.count;
        const double longest =
            std::clamp(0x1p22 / static_cast<double>(view_.width * view_.height), 0x1p10, 0x1p18);
        const double length = std::clamp(7.0 * from, 2 * parts, longest * parts);
        return from + 1.5 * length < goal ? from + static_cast<int>(length) : goal;
    }

    /// The pilot depends only on the scene, so every part and every resumption finds the same.
    void prepare_shares(int goal) {
        if (has_run_pilot_ || !settings_.share_samples || goal <= SampleShares::even_samples) {
            return;
        }
        Gathering pilot(view_.width, view_.height);
        ScreenPasses no_screen;
        Grid<float> effort(view_.width, view_.height);
        complete({shares_.samples(SampleShares::pilot_samples), SampleShares::pilot_samples, ~key_,
                  pilot, no_screen, &effort},
                 [&](double /*share*/) { report(share_done_); });
        shares_ = {pilot.develop(), effort, rendering_.guides};
        has_run_pilot_ = true;
    }

    void complete(Pass pass, const Progress& progress) {
        const auto on_task = [&](double share) {
            has_worked_ = true;
            progress(share);
        };
        const Keeper patient{
            [&] { return has_worked_ && keeper_.wants_pause && keeper_.wants_pause(); },
            keeper_.wants_stop};
        while (!pass.run(world_, view_, settings_, on_task, patient)) {
            develop();
            keeper_.on_pause(rendering_);
            has_worked_ = false;
        }
    }

    void report(double share) {
        share_done_ = share;
        if (progress_) {
            progress_(settings_.seconds ? std::min(elapsed() / *settings_.seconds, 1.0) : share);
        }
    }

    void develop() {
        const Grid<int>& samples = gathering_.samples;
        gathering_.filtered.reset();
        if (!screen_.empty()) {
            gathering_.filtered = screen_.resolve(samples, gathering_.part);
        }
        rendering_.picture = gathering_.develop();
        rendering_.spp = gathering_.spp;
        rendering_.lost_paths = gathering_.lost_paths;
        std::vector<Image>& replicates = rendering_.replicates;
        replicates.resize(settings_.keeps_replicates ? std::min(rendering_.spp, Film::replicates)
                                                     : 0);
        tbb::parallel_for(0, static_cast<int>(replicates.size()), [&](int i) {
            replicates[i] = gathering_.light.frame(i, samples);
            if (gathering_.filtered) {
                std::ranges::transform(replicates[i].pixels,
                                       gathering_.filtered->frame(i, samples).pixels,
                                       replicates[i].pixels.begin(), std::plus{});
            }
        });
    }

    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    World world_;
    const View& view_;
    const RenderSettings& settings_;
    const Progress& progress_;
    Gathering& gathering_;
    const Keeper& keeper_;
    std::uint64_t key_;
    int first_spp_;
    ScreenPasses screen_;
    SampleShares shares_;
    Rendering rendering_;
    double share_done_ = 0;
    bool has_run_pilot_ = false;
    bool has_worked_ = false;  // Since the last pause.
};

}  // namespace

Rendering render(const World& world, const View& view, const RenderSettings& settings,
                 const Progress& progress, Gathering& gathering, const Keeper& keeper) {
    return Renderer(world, view, settings, progress, gathering, keeper).run();
}

Rendering render(const World& world, const View& view, const RenderSettings& settings,
                 const Progress& progress) {
    Gathering gathering(view.width, view.height);
    return render(world, view, settings, progress, gathering, {});
}

}  // namespace pellucid
