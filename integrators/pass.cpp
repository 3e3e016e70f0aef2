#include "integrators/pass.h"

#include <tbb/parallel_for.h>

#include <mutex>

#include "integrators/path_tracer.h"

namespace pellucid {
namespace {

/// A task is long enough that its last few walks, which leave most lanes idle, cost little.
constexpr double paths_per_task = 16384;

}  // namespace

/// Starts the paths of one task, and takes their light.
class Pass::TileSensor final : public Sensor {
public:
    TileSensor(const World& world, const View& view, Pass& pass, const Tile& tile, int task)
        : world_(world),
          view_(view),
          pass_(pass),
          film_(pass.gathering_.light),
          tile_(tile),
          task_(task),
          step_(std::int64_t{pass.tasks_per_tile_} * pass.gathering_.part.count),
          x_(tile.left),
          y_(tile.top),
          sample_(first_sample()) {}

    bool launch(Path& path) override {
        if (!find_sample()) {
            return false;
        }
        const auto sample = static_cast<int>(sample_);
        path.target = film_.slot(x_, y_, sample % Film::replicates);
        path.sampler = Sampler(derive(pass_.key_, path.target), sample / Film::replicates);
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
        sample_ += step_;
        return true;
    }

    void record(std::uint32_t target, Rgb radiance) override { film_.add(target, radiance); }
    Film* screen_buffer(const Path& path, std::uint32_t material) override {
        return pass_.screen_.buffer_of(
            material, path.target / Film::replicates,
            path.ray.reach * dot(path.ray.direction, view_.camera.forward));
    }

private:
    [[nodiscard]] std::int64_t first_sample() const {
        const SamplePart part = pass_.gathering_.part;
        const std::int64_t taken = part.share_of(pass_.gathering_.samples.at(x_, y_));
        return part.index + (taken + task_) * part.count;
    }

    /// Moves on to a pixel that still needs a sample, if there is one.
    bool find_sample() {
        while (y_ < tile_.bottom && sample_ >= pass_.goal_.at(x_, y_)) {
            if (++x_ == tile_.right) {
                x_ = tile_.left;
                ++y_;
            }
            sample_ = y_ < tile_.bottom ? first_sample() : 0;
        }
        return y_ < tile_.bottom;
    }

    const World& world_;
    const View& view_;
    Pass& pass_;
    Film& film_;
    Tile tile_;
    int task_;
    std::int64_t step_;
    int x_;
    int y_;
    std::int64_t sample_;
    Vec3 last_origin_{infinity, 0, 0};
    Enclosure last_enclosure_;
};

Pass::Pass(Grid<int> goal, int mean_samples, std::uint64_t key, Gathering& gathering,
           ScreenPasses& screen)
    : goal_(std::move(goal)),
      key_(key),
      gathering_(gathering),
      screen_(screen),
      // Where one pixel is already too much, each of its replicates is a task.
      tasks_per_tile_(mean_samples > 4 * paths_per_task ? gathering.part.cycle() : 1) {
    // Tiles are small, so that a task finds its geometry in the cache.
    const int side =
        std::max(static_cast<int>(std::sqrt(paths_per_task / std::max(mean_samples, 1))), 1);
    for (int top = 0; top < goal_.height; top += side) {
        for (int left = 0; left < goal_.width; left += side) {
            tiles_.push_back({left, top, std::min(left + side, goal_.width),
                              std::min(top + side, goal_.height)});
        }
    }
}

bool Pass::run(const World& world, const View& view, const Transport& transport,
               const Progress& progress, const std::function<bool()>& wants_pause) {
    std::mutex mutex;
    bool is_pausing = false;
    const auto may_start = [&] {
        const std::scoped_lock lock(mutex);
        is_pausing = is_pausing || wants_pause();
        return !is_pausing;
    };
    const auto run_task = [&](const Tile& tile, int task) {
        TileSensor sensor(world, view, *this, tile, task);
        const std::int64_t lost = PathTracer(world, transport, sensor).run();
        const std::scoped_lock lock(mutex);
        gathering_.lost_paths += lost;
        progress(static_cast<double>(++tasks_done_) / tasks_per_tile_ /
                 static_cast<double>(tiles_.size()));
    };
    const auto run_tile = [&](std::size_t index) {
        Tile& tile = tiles_[index];
        if (!tile.is_done && may_start()) {
            tbb::parallel_for(
                0, tasks_per_tile_, [&](int task) { run_task(tile, task); },
                tbb::simple_partitioner());
            finish(tile);
        }
    };
    tbb::parallel_for(std::size_t{0}, tiles_.size(), run_tile, tbb::simple_partitioner());
    return !is_pausing;
}

void Pass::finish(Tile& tile) {
    for (int y = tile.top; y < tile.bottom; ++y) {
        for (int x = tile.left; x < tile.right; ++x) {
            int& samples = gathering_.samples.at(x, y);
            samples = std::max(samples, goal_.at(x, y));
        }
    }
    tile.is_done = true;
}

}  // namespace pellucid
