#pragma once

#include "tools/compare/cache.h"
#include "tools/score.h"

namespace pellucid {

struct ReferenceOptions {
    std::optional<double> noise{};  // To reach over the scored pixels, in place of a sample count.
    RenderCache cache{};
};

struct Reference : TimedRendering {
    bool was_cached = false;  // If so, `seconds` is what it took at the time.
};

/// Renders a scene, with its replicates, unless the cache has the same rendering. The scene must be
/// as it was loaded, or as `with_material` made it, apart from its `settings`. One that is rendered
/// against the clock is not cached.
Reference render_reference(const Scene& scene, const Region& region,
                           const ReferenceOptions& options, const Audience& audience);

/// Renders a candidate, with its replicates, until it has half the reference's noise, when more
/// samples would hardly sharpen its score. It gets no more than it or the reference asks for.
TimedRendering render_candidate(const std::string& name, Scene scene, const Rendering& reference,
                                const Region& region, const Audience& audience);

}  // namespace pellucid
