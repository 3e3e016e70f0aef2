#include "integrators/render.h"

#include <tbb/parallel_for.h>

#include <chrono>
#include <mutex>

#include "integrators/fake_shading.h"
#include "integrators/path_tracer.h"
#include "integrators/sample_shares.h"
#include "integrators/screen_passes.h"

namespace pellucid {
namespace {

/// A task is long enough that its last few walks, which leave most lanes idle, cost little.
constexpr double paths_per_task = 16384;

/// What takes each pixel from one count of samples to another.
struct Pass {
    std::uint64_t key;
    Grid<int> from;
    Grid<int> to;
};

/// Where its light goes.
struct Buffers {
    Film film;
    ScreenPasses screen{};
};

/// Some of a pass's samples of a tile's pixels. No other task adds to the same sums.
struct Task {
    int left;
    int top;
    int right;
    int bottom;
    int part;  // It takes every `parts`th sample, starting from this one.
    int parts;
};

class FilmSensor final : public Sensor {
public:
    FilmSensor(const World& world, const View& view, const Pass& pass, const Task& task,
               Buffers& buffers)
        : world_(world),
          view_(view),
          pass_(pass),
          task_(task),
          film_(buffers.film),
          screen_(buffers.screen),
          x_(task.left),
          y_(task.top),
          sample_(pass.from.at(x_, y_) + task.part) {}

    bool launch(Path& path) override {
        if (!find_sample()) {
            return false;
        }
        path.target = film_.slot(x_, y_, sample_ % Film::replicates);
        path.sampler = Sampler(derive(pass_.key, path.target), sample_ / Film::replicates);
        path.ray = view_.ray(x_, y_, path.sampler);
        if (world_.geometry().bounds().contains(path.ray.origin)) {
            if (path.ray.origin != last_origin_) {
                last_origin_ = path.ray.origin;
                last_enclosure_ = world_.enclosure_at(last_origin_);
            }
            path.enclosure = last_enclosure_;
            // Refraction makes radiance in a body eta^2 times that in the air.
            path.throughput = Rgb{square(world_.index_in(path.enclosure))};
        }
        sample_ += task_.parts;
        return true;
    }

    void record(std::uint32_t target, Rgb radiance) override { film_.add(target, radiance); }
    Film* screen_buffer(const Path& path, std::uint32_t material) override {
        return screen_.buffer_of(material, path.target / Film::replicates,
                                 path.ray.reach * dot(path.ray.direction, view_.camera.forward));
    }

private:
    /// Moves on to a pixel that still needs a sample, if there is one.
    bool find_sample() {
        while (y_ < task_.bottom && sample_ >= pass_.to.at(x_, y_)) {
            if (++x_ == task_.right) {
                x_ = task_.left;
                ++y_;
            }
            sample_ = y_ < task_.bottom ? pass_.from.at(x_, y_) + task_.part : 0;
        }
        return y_ < task_.bottom;
    }

    const World& world_;
    const View& view_;
    const Pass& pass_;
    Task task_;
    Film& film_;
    ScreenPasses& screen_;
    int x_;
    int y_;
    int sample_;
    Vec3 last_origin_{infinity, 0, 0};
    Enclosure last_enclosure_;
};

/// The tasks for a pass of so many samples a pixel, in the mean.
std::vector<Task> plan(const View& view, int samples) {
    // Tiles are small, so that a task finds its geometry in the cache. Where one pixel is already
    // too much, each of its replicates is a task.
    const int side = std::max(static_cast<int>(std::sqrt(paths_per_task / samples)), 1);
    const int parts = samples > 4 * paths_per_task ? Film::replicates : 1;
    std::vector<Task> tasks;
    for (int top = 0; top < view.height; top += side) {
        for (int left = 0; left < view.width; left += side) {
            for (int part = 0; part < parts; ++part) {
                tasks.push_back({left, top, std::min(left + side, view.width),
                                 std::min(top + side, view.height), part, parts});
            }
        }
    }
    return tasks;
}

/// Returns the number of lost paths.
std::int64_t run(const World& world, const View& view, const RenderSettings& settings,
                 const Pass& pass, int samples, Buffers& buffers, const Progress& progress) {
    const std::vector<Task> tasks = plan(view, samples);
    std::mutex mutex;
    std::size_t done = 0;
    std::int64_t lost = 0;
    const auto run_task = [&](std::size_t index) {
        FilmSensor sensor(world, view, pass, tasks[index], buffers);
        const std::int64_t lost_here = PathTracer(world, settings, sensor).run();
        const std::scoped_lock lock(mutex);
        lost += lost_here;
        progress(static_cast<double>(++done) / static_cast<double>(tasks.size()));
    };
    tbb::parallel_for(std::size_t{0}, tasks.size(), run_task, tbb::simple_partitioner());
    return lost;
}

SampleShares run_pilot(const World& world, const View& view, const RenderSettings& settings,
                       std::uint64_t key, const Grid<Guide>& guides) {
    const SampleShares even(view.width, view.height);
    const Pass pass{~key, even.samples(0), even.samples(SampleShares::pilot_samples)};
    Buffers buffers{{view.width, view.height}};
    run(world, view, settings, pass, SampleShares::pilot_samples, buffers, [](double /*share*/) {});
    return {buffers.film.develop(pass.to), guides};
}

}  // namespace

Rendering render(const World& world, const View& view, const RenderSettings& settings,
                 const Progress& progress) {
    const auto start = std::chrono::steady_clock::now();
    const auto elapsed = [&] {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    const Progress report = [&](double share) {
        if (progress) {
            progress(settings.seconds ? std::min(elapsed() / *settings.seconds, 1.0) : share);
        }
    };

    const World baked = bake_fakes(world, view.camera);
    Rendering rendering;
    const int guide_rays = settings.seconds || settings.next_spp
                               ? Guide::samples
                               : std::min(settings.spp, Guide::samples);
    rendering.guides = trace_guides(baked, view, guide_rays);
    const std::uint64_t key = derive(avalanche(settings.seed), settings.stream);
    Buffers buffers{{view.width, view.height}, {baked, view, std::max(guide_rays, 4)}};
    SampleShares shares(view.width, view.height);
    const auto develop = [&](Film& film) {
        const Grid<int> samples = shares.samples(rendering.spp);
        buffers.screen.resolve(samples, film);
        rendering.picture = film.develop(samples);
        rendering.replicates.resize(
            settings.keeps_replicates ? std::min(rendering.spp, Film::replicates) : 0);
        tbb::parallel_for(0, static_cast<int>(rendering.replicates.size()),
                          [&](int i) { rendering.replicates[i] = film.frame(i, samples); });
    };
    // Against the clock, each pass takes as many samples as the last one's pace leaves time for,
    // but no more than there are so far, in case that pace was a fluke.
    for (int goal = settings.seconds ? 2 : settings.spp; goal > rendering.spp;) {
        constexpr int even = SampleShares::even_samples;
        if (settings.share_samples && rendering.spp <= even && goal > even) {
            shares = run_pilot(baked, view, settings, key, rendering.guides);
        }
        const double began = elapsed();
        const Pass pass{key, shares.samples(rendering.spp), shares.samples(goal)};
        rendering.lost_paths +=
            run(baked, view, settings, pass, goal - rendering.spp, buffers,
                [&](double share) { report(std::lerp(rendering.spp, goal, share) / goal); });
        const double pace = (elapsed() - began) / (goal - rendering.spp);
        rendering.spp = goal;
        if (settings.next_spp) {
            // Screen passes add to the film that they are given, and more samples may follow.
            std::optional<Film> copy;
            develop(buffers.screen.empty() ? buffers.film : copy.emplace(buffers.film));
            goal = settings.next_spp(rendering.picture, rendering.spp);
        } else if (settings.seconds) {
            const double affordable = (*settings.seconds - elapsed()) / pace;
            goal += static_cast<int>(
                std::clamp<double>(affordable, 0, std::min(goal, RenderSettings::most_spp - goal)));
        }
    }
    if (!settings.next_spp) {
        develop(buffers.film);
    }
    return rendering;
}

}  // namespace pellucid
