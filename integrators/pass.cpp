#include "integrators/pass.h"

#include <tbb/parallel_for.h>

#include <mutex>

#include "integrators/path_tracer.h"

namespace pellucid {
namespace {

/// A task is long enough that its last few walks, which leave most lanes idle, cost little.
constexpr double paths_per_task = 16384;
/// A task may take seconds, so it asks this often whether to stop.
constexpr int paths_per_question = 1024;

}  // namespace

/// Starts the paths of one task, and takes their light.
class Pass::TileSensor final : public Sensor {
public:
    TileSensor(const World& world, const View& view, Pass& pass, const Tile& tile, int task,
               std::function<bool()> must_stop)
        : world_(world),
          view_(view),
          pass_(pass),
          film_(pass.gathering_.light),
          tile_(tile),
          task_(task),
          must_stop_(std::move(must_stop)),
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
        ++paths_since_asking_;
        return true;
    }

    void record(std::uint32_t target, Rgb radiance) override { film_.add(target, radiance); }
    Film* screen_buffer(const Path& path, std::uint32_t material) override {
        return pass_.screen_.buffer_of(
            material, path.target / Film::replicates,
            path.ray.reach * dot(path.ray.direction, view_.camera.forward));
    }
    [[nodiscard]] bool is_pilot() const override { return pass_.effort_ != nullptr; }
    void note_effort(std::uint32_t target, float effort) override {
        pass_.effort_->pixels[target / Film::replicates] += effort;
    }

    /// The first pixel that it has not finished, which is below the tile unless it was stopped.
    [[nodiscard]] std::pair<int, int> end() const { return {x_, y_}; }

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
            if (paths_since_asking_ >= paths_per_question) {
                paths_since_asking_ = 0;
                if (must_stop_()) {
                    return false;
                }
            }
        }
        return y_ < tile_.bottom;
    }

    const World& world_;
    const View& view_;
    Pass& pass_;
    Film& film_;
    Tile tile_;
    int task_;
    std::function<bool()> must_stop_;
    int paths_since_asking_ = 0;
    std::int64_t step_;
    int x_;
    int y_;
    std::int64_t sample_;
    Vec3 last_origin_{infinity, 0, 0};
    Enclosure last_enclosure_;
};

Pass::Pass(Grid<int> goal, int mean_samples, std::uint64_t key, Gathering& gathering,
           ScreenPasses& screen, Grid<float>* effort)
    : goal_(std::move(goal)),
      key_(key),
      gathering_(gathering),
      screen_(screen),
      effort_(effort),
      // Where one pixel is already too much, each of its replicates is a task.
      tasks_per_tile_(mean_samples > 4 * paths_per_task ? gathering.part.cycle() : 1) {
    // Tiles are small, so that a task finds its geometry in the cache, and so that even a first
    // sample makes enough of them to keep every thread busy.
    const int side =
        std::clamp(static_cast<int>(std::sqrt(paths_per_task / std::max(mean_samples, 1))), 1, 32);
    for (int top = 0; top < goal_.height; top += side) {
        for (int left = 0; left < goal_.width; left += side) {
            tiles_.push_back({left, top, std::min(left + side, goal_.width),
                              std::min(top + side, goal_.height)});
        }
    }
}

bool Pass::run(const World& world, const View& view, const Transport& transport,
               const Progress& progress, const Keeper& keeper) {
    std::mutex mutex;
    bool is_pausing = false;
    const auto ask = [&](const std::function<bool()>& question) {
        const std::scoped_lock lock(mutex);
        const bool says_so = question && question();
        is_pausing = is_pausing || says_so;
        return says_so;
    };
    // Tasks that share a pixel cannot leave it half done.
    const auto must_stop = [&] { return tasks_per_tile_ == 1 && ask(keeper.wants_stop); };
    const auto run_task = [&](const Tile& tile, int task) {
        TileSensor sensor(world, view, *this, tile, task, must_stop);
        const std::int64_t lost = PathTracer(world, transport, sensor).run();
        const std::scoped_lock lock(mutex);
        gathering_.lost_paths += lost;
        progress(static_cast<double>(++tasks_done_) / tasks_per_tile_ /
                 static_cast<double>(tiles_.size()));
        return sensor.end();
    };
    const std::function<bool()> must_wait = [&] {
        return is_pausing || (keeper.wants_stop && keeper.wants_stop()) ||
               (keeper.wants_pause && keeper.wants_pause());
    };
    const auto run_tile = [&](std::size_t index) {
        Tile& tile = tiles_[index];
        if (!tile.is_done && !ask(must_wait)) {
            std::array<std::pair<int, int>, Film::replicates> ends;
            tbb::parallel_for(
                0, tasks_per_tile_, [&](int task) { ends[task] = run_task(tile, task); },
                tbb::simple_partitioner());
            finish(tile, ends[0].first, ends[0].second);
        }
    };
    tbb::parallel_for(std::size_t{0}, tiles_.size(), run_tile, tbb::simple_partitioner());
    return !is_pausing;
}

void Pass::finish(Tile& tile, int end_x, int end_y) {
    for (int y = tile.top; y <= end_y; ++y) {
        for (int x = tile.left; x < (y < end_y ? tile.right : end_x); ++x) {
            int& samples = gathering_.samples.at(x, y);
            samples = std::max(samples, goal_.at(x, y));
        }
    }
    tile.is_done = end_y == tile.bottom;
}

}  // namespace pellucid
