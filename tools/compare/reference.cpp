#include "tools/compare/reference.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>

#include "core/io/file.h"
#include "tools/scene_identity.h"

namespace pellucid {
namespace {

/// The digest of the program or library that this code is in. Empty if that cannot be read.
std::string build_digest() {
    static const char inside = 0;
    Dl_info info;
    link_map* module = nullptr;
    if (dladdr1(&inside, &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0) {
        return "";
    }
    try {
        return digest(read_file(*module->l_name == '\0' ? "/proc/self/exe" : module->l_name));
    } catch (const InputError&) {
        return "";
    }
}

template <class T>
std::string digest_of(std::span<const T> values) {
    return digest({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

/// There is none if something that the rendering depends on is in doubt.
std::optional<std::string> key_of(const Scene& scene, const Region& region,
                                  std::optional<double> noise) {
    static const std::string build = build_digest();
    const RenderSettings& settings = scene.settings;
    const Node identity = identity_of(scene);
    if (build.empty() || settings.seconds ||
        identity.has("code")) {  // The user's may read anything.
        return std::nullopt;
    }
    return digest(
        fmt::format("{} {} {} {} {} {}", build, identity.dump(), settings.seed, settings.stream,
                    digest_of<Transport>({static_cast<const Transport*>(&settings), 1}),
                    noise ? fmt::format("{} over {}", *noise, digest_of<std::size_t>(region))
                          : std::to_string(settings.spp)));
}

/// Enough samples to judge the noise of so many pixels by.
int first_pass(const Region& region) {
    constexpr int paths = 1 << 14;
    return Film::replicates *
           std::clamp<int>(paths / Film::replicates / std::max<int>(region.size(), 1), 1, 64);
}

/// The samples at which noise would fall to a goal, with a little to spare.
double samples_needed(int spp, double noise, double goal) {
    return 1.05 * spp * square(noise / goal);
}

/// A pass is at most so long, since stratified samples gain faster than `samples_needed` expects.
int next_pass(int spp, double needed, int most) {
    const double rounded =
        std::ceil(std::min(needed, 8.0 * spp) / Film::replicates) * Film::replicates;
    return static_cast<int>(std::min<double>(rounded, most));
}

/// A rule that looks at the samples that it keeps has a bias. This one stops a whole picture by a
/// mean over many pixels, which no one sample sways, so that bias is far below the standard error
/// of even the picture's mean.
void stop_at_noise(RenderSettings& settings, const Region& region, double goal,
                   const Audience& audience) {
    settings.spp = first_pass(region);
    settings.next_spp = [&region, goal, &audience](const Estimate& picture, int spp) {
        const double noise = score(picture, picture, region).noise;
        if (!(noise > goal)) {
            return spp;
        }
        const double needed = samples_needed(spp, noise, goal);
        if (needed > RenderSettings::most_spp) {
            throw InputError(fmt::format(
                "--noise {}: that would take about {:.1g} samples a pixel, and the limit is {}; "
                "allow more noise",
                goal, needed, RenderSettings::most_spp));
        }
        audience.tell(fmt::format("reference: noise {:.4f} at {} spp; {} should take about {:.0f}",
                                  noise, spp, goal, needed));
        return next_pass(spp, needed, RenderSettings::most_spp);
    };
}

/// Guides name materials by index, which an unworn one can shift. The cache has ranks instead.
template <class Renumbering>
void renumber(Grid<Guide>& guides, Renumbering renumbering) {
    for (Guide& guide : guides.pixels) {
        if (guide.material != Guide::mixed) {
            guide.material = renumbering(guide.material);
        }
    }
}

}  // namespace

Reference render_reference(const Scene& scene, const Region& region,
                           const ReferenceOptions& options, const Audience& audience) {
    const std::optional<std::string> key =
        options.cache.folder.empty() ? std::nullopt : key_of(scene, region, options.noise);
    const std::vector<int> worn = worn_materials(scene);
    std::optional<TimedRendering> rendering = key ? options.cache.find(*key) : std::nullopt;
    const bool was_cached = rendering.has_value();
    if (was_cached) {
        audience.tell(fmt::format("reference: taken from the cache, which saves {:.1f} s",
                                  rendering->seconds));
        tell_of_lost_paths(audience, "reference", *rendering);
    } else {
        Scene planned = scene;
        planned.settings.keeps_replicates = true;
        if (options.noise) {
            stop_at_noise(planned.settings, region, *options.noise, audience);
        }
        rendering = render_for(audience, "reference", planned);
        renumber(rendering->guides, [&](int index) {
            return static_cast<int>(std::ranges::lower_bound(worn, index) - worn.begin());
        });
        if (key) {
            options.cache.keep(*key, *rendering, audience);
        }
    }
    renumber(rendering->guides, [&](int rank) { return worn[rank]; });
    return {std::move(*rendering), was_cached};
}

TimedRendering render_candidate(const std::string& name, Scene scene, const Rendering& reference,
                                const Region& region, const Audience& audience) {
    RenderSettings& settings = scene.settings;
    settings.keeps_replicates = true;
    if (!settings.seconds) {
        const double goal = score(reference.picture, reference.picture, region).noise / 2;
        const int most = std::max(settings.spp, reference.spp);
        settings.spp = std::min(first_pass(region), most);
        settings.next_spp = [&, goal, most](const Estimate& picture, int spp) {
            const double noise = score(picture, reference.picture, region).noise;
            return noise > goal ? next_pass(spp, samples_needed(spp, noise, goal), most) : spp;
        };
    }
    return render_for(audience, name, scene);
}

}  // namespace pellucid
