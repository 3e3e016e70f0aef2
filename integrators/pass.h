#pragma once

#include "integrators/gathering.h"

namespace pellucid {

/// Takes each pixel of a gathering on to a count of samples, tile by tile.
class Pass {
public:
    /// `mean_samples` is about how many the part takes in a pixel. `key` picks the random numbers.
    /// With `effort` it is a pilot, which adds there the work that each pixel takes.
    Pass(Grid<int> goal, int mean_samples, std::uint64_t key, Gathering& gathering,
         ScreenPasses& screen, Grid<float>* effort = nullptr);

    /// Renders tiles until all are done, or the keeper wants a pause. Returns whether all are.
    bool run(const World& world, const View& view, const Transport& transport,
             const Progress& progress, const Keeper& keeper);

private:
    struct Tile {
        int left;
        int top;
        int right;
        int bottom;
        bool is_done = false;
    };
    class TileSensor;

    /// Notes that a tile's pixels are done, up to this one.
    void finish(Tile& tile, int end_x, int end_y);

    Grid<int> goal_;
    std::uint64_t key_;
    Gathering& gathering_;
    ScreenPasses& screen_;
    Grid<float>* effort_;
    int tasks_per_tile_;  // Each takes every so many of the samples. No two add to the same sums.
    std::vector<Tile> tiles_;
    std::size_t tasks_done_ = 0;
};

}  // namespace pellucid
