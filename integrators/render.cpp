#include "integrators/render.h"

#include <tbb/parallel_for.h>

#include <chrono>
#include <mutex>

#include "integrators/path_tracer.h"

namespace pellucid {
namespace {

/// A task is long enough that its last few walks, which leave most lanes idle, cost little.
constexpr double paths_per_task = 16384;

/// Some of the samples of a tile's pixels. No other task adds to the same sums.
struct Task {
    int left;
    int top;
    int right;
    int bottom;
    int first_sample;
    int end_sample;
    int stride;
};

class FilmSensor final : public Sensor {
public:
    FilmSensor(const World& world, const View& view, std::uint64_t key, const Task& task,
               Film& film)
        : world_(world),
          view_(view),
          key_(key),
          task_(task),
          film_(film),
          x_(task.left),
          y_(task.top),
          sample_(task.first_sample) {}

    bool launch(Path& path) override {
        if (y_ == task_.bottom) {
            return false;
        }
        path.target = film_.slot(x_, y_, sample_ % Film::replicates);
        path.sampler = Sampler(derive(key_, path.target), sample_ / Film::replicates);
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
        sample_ += task_.stride;
        if (sample_ >= task_.end_sample) {
            sample_ = task_.first_sample;
            if (++x_ == task_.right) {
                x_ = task_.left;
                ++y_;
            }
        }
        return true;
    }

    void record(const Path& path, Rgb radiance) override { film_.add(path.target, radiance); }

private:
    const World& world_;
    const View& view_;
    std::uint64_t key_;
    Task task_;
    Film& film_;
    int x_;
    int y_;
    int sample_;
    Vec3 last_origin_{infinity, 0, 0};
    Enclosure last_enclosure_;
};

/// The tasks that take every pixel from one sample count to another.
std::vector<Task> plan(const View& view, int from_spp, int to_spp) {
    // Tiles are small, so that a task finds its geometry in the cache. Where one pixel is already
    // too much, each of its replicates is a task.
    const int samples = to_spp - from_spp;
    const int side = std::max(static_cast<int>(std::sqrt(paths_per_task / samples)), 1);
    const int parts = samples > 4 * paths_per_task ? Film::replicates : 1;
    std::vector<Task> tasks;
    for (int top = 0; top < view.height; top += side) {
        for (int left = 0; left < view.width; left += side) {
            for (int part = 0; part < parts; ++part) {
                tasks.push_back({left, top, std::min(left + side, view.width),
                                 std::min(top + side, view.height), from_spp + part, to_spp,
                                 parts});
            }
        }
    }
    return tasks;
}

/// Returns the number of lost paths.
std::int64_t run(const World& world, const View& view, const RenderSettings& settings,
                 const std::vector<Task>& tasks, Film& film, const Progress& progress) {
    const std::uint64_t key = derive(avalanche(settings.seed), settings.stream);
    std::mutex mutex;
    std::size_t done = 0;
    std::int64_t lost = 0;
    const auto run_task = [&](std::size_t index) {
        FilmSensor sensor(world, view, key, tasks[index], film);
        const std::int64_t lost_here = PathTracer(world, settings, sensor).run();
        const std::scoped_lock lock(mutex);
        lost += lost_here;
        progress(static_cast<double>(++done) / static_cast<double>(tasks.size()));
    };
    tbb::parallel_for(std::size_t{0}, tasks.size(), run_task, tbb::simple_partitioner());
    return lost;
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

    Rendering rendering;
    rendering.guides = trace_guides(
        world, view, settings.seconds ? Guide::samples : std::min(settings.spp, Guide::samples));
    Film film(view.width, view.height);
    // Against the clock, each pass takes as many samples as the last one's pace leaves time for,
    // but no more than there are so far, in case that pace was a fluke.
    for (int goal = settings.seconds ? 2 : settings.spp; goal > rendering.spp;) {
        const double began = elapsed();
        rendering.lost_paths +=
            run(world, view, settings, plan(view, rendering.spp, goal), film, report);
        const double pace = (elapsed() - began) / (goal - rendering.spp);
        rendering.spp = goal;
        if (settings.seconds) {
            const double affordable = (*settings.seconds - elapsed()) / pace;
            goal += static_cast<int>(
                std::clamp<double>(affordable, 0, std::min(goal, RenderSettings::most_spp - goal)));
        }
    }
    rendering.picture = film.develop(rendering.spp);
    return rendering;
}

}  // namespace pellucid
