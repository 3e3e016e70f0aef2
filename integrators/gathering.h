#pragma once

#include "integrators/render.h"
#include "integrators/screen_passes.h"

namespace pellucid {

/// All that a render has gathered. With its scene, this is enough to go on as if it had not
/// stopped: a sample's random numbers depend only on the seed, the pixel and the sample's index.
struct Gathering {
    SamplePart part;
    /// Each pixel has had the part's share of its first so many samples.
    Grid<int> samples;
    /// No pixel has had fewer than a render of this many would give it.
    int spp = 0;
    std::int64_t lost_paths = 0;
    Film light;
    ScreenLight unfiltered{};
    std::optional<Film> filtered{};  // What that came to when a picture was last made.

    Gathering(int width, int height, SamplePart own = {})
        : part(own), samples(width, height), light(width, height) {}

    [[nodiscard]] Estimate develop() const {
        return light.develop(samples, part, filtered ? &*filtered : nullptr);
    }
};

/// Looks after a render that may be cut short. It is called from any thread, by one at a time.
struct Keeper {
    std::function<bool()> wants_pause{};  // Is asked between tiles.
    std::function<bool()> wants_stop{};   // Is asked within them too.
    /// After either, is given the picture so far, while nothing changes the gathering. It stops the
    /// render by throwing.
    std::function<void(const Rendering&)> on_pause{};
};

/// Renders only the samples that `gathering` lacks, and adds them to it. With a keeper, it goes
/// over the picture in several passes, so that all of it soon shows. Pauses change no bit.
Rendering render(const World& world, const View& view, const RenderSettings& settings,
                 const Progress& progress, Gathering& gathering, const Keeper& keeper);

}  // namespace pellucid
