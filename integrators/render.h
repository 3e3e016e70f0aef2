#pragma once

#include "core/image/film.h"
#include "integrators/guides.h"
#include "integrators/techniques.h"

namespace pellucid {

struct RenderSettings : Transport {
    static constexpr int most_spp = 1 << 30;

    int spp = 64;
    std::int64_t seed = 0;
    std::optional<double> seconds;  // Of wall time, in place of `spp`.
    std::uint64_t stream = 0;       // Renders of different streams are independent.
    /// If set, `spp` is only the first pass. This sees the picture after each, and gives the count
    /// of samples to go on to, or the same count to stop.
    std::function<int(const Estimate& picture, int spp)> next_spp;
    bool keeps_replicates = false;
};

struct Rendering {
    Estimate picture;
    Grid<Guide> guides;
    int spp = 0;  // In the mean, where pixels share their samples.
    std::int64_t lost_paths = 0;
    std::vector<Image> replicates{};  // If they are kept: independent pictures that average to it.
};

/// Is told the share of the work that is done, from any thread, by one thread at a time.
using Progress = std::function<void(double)>;

/// The same settings give the same bits on any number of threads.
Rendering render(const World& world, const View& view, const RenderSettings& settings,
                 const Progress& progress = {});

}  // namespace pellucid
