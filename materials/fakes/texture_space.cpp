#include <numeric>

#include "materials/shading/blur_chain.h"
#include "materials/shading/blurring.h"
#include "materials/shading/light_bake.h"
#include "materials/shading/scattering_fake.h"

// After d'Eon and Luebke, GPU Gems 3, chapter 14 (2007).
//
// Small lights are baked. Wide ones would leave noise in a bake that no number of samples could
// clear, so each sample lights one texel afresh, drawn through the same chain of blurs.

namespace pellucid {
namespace {

using Page = UvAtlas::Page;

struct TextureSpace : ScatteringFake, Blurring {
    int resolution = 1024;
    int count = 6;
    bool stretch_correction = true;
    std::optional<int> dilation;
    bool translucent_shadows = true;

    struct Layout {
        UvAtlas atlas;
        std::vector<BlurChain> chains{};  // By page.
    };
    std::vector<Gaussian> terms;
    std::vector<float> level_odds;
    std::shared_ptr<const Layout> layout;
    std::vector<Image> baked;  // By page.
    bool has_wide_lights = false;

    static Description<TextureSpace> describe() {
        using S = TextureSpace;
        return {
            .name = "texture_space",
            .summary = "Draws the light into UV space, and blurs it there by a sum of Gaussians.",
            .blind_spot =
                "Light does not cross a UV seam, leaks between islands that lie close, and has no "
                "detail finer than a texel.",
            .parameters = {
                parameter("resolution", &S::resolution,
                          "The light is drawn into about this many texels squared.")
                    .range(8, 4096),
                parameter("count", &S::count, "How many Gaussians to fit.").range(1, 16),
                parameter("stretch_correction", &S::stretch_correction,
                          "Off, the blur is equally wide in UV everywhere."),
                parameter("dilation", &S::dilation,
                          "How many texels each island is spread outward. With too few, seams "
                          "are dark. Default: until the texture is full.")
                    .range(0),
                parameter("translucent_shadows", &S::translucent_shadows,
                          "Adds the blurred light of the far side of a thin part."),
                mask_parameter<S>(),
                split_parameter<S>(),
            }};
    }

    [[nodiscard]] BlurChain chain_for(const Page& page, const Geometry& geometry) const {
        const Vec2 texel{page.window.size().x / static_cast<float>(page.source.width),
                         page.window.size().y / static_cast<float>(page.source.height)};
        std::vector<Vec2> stretch(page.texels.size());
        double log_stretch = 0;
        for (std::size_t i = 0; i < stretch.size(); ++i) {
            if (i > 0 && page.texels[i].triangle == page.texels[i - 1].triangle) {
                stretch[i] = stretch[i - 1];
            } else {
                const auto [u, v] = geometry.shape(page.texels[i].shape)
                                        .chart(page.texels[i].triangle)
                                        .along_uvs()
                                        .axes;
                stretch[i] = {1 / std::max(length(u.step) * texel.x, 1e-9F),
                              1 / std::max(length(v.step) * texel.y, 1e-9F)};
            }
            log_stretch += std::log(stretch[i].x * stretch[i].y) / 2;
        }
        const auto typical =
            static_cast<float>(std::exp(log_stretch / static_cast<double>(stretch.size())));
        for (std::size_t i = 0; i < stretch.size(); ++i) {
            const float scale =
                mask.scalar_at(mask.varies() ? geometry.surface(page.texels[i]).site : Site{});
            stretch[i] = (stretch_correction ? stretch[i] : Vec2{typical, typical}) * scale;
        }
        return {terms, page.draw(stretch), typical * std::max(mask.scalar_average(), 1e-6F)};
    }

    void prepare(const Node& node, const Workshop& workshop) {
        terms = gaussians(count);
        for (const Gaussian& term : terms) {
            level_odds.push_back(max_channel(term.weight));
        }
        const auto built = std::make_shared<Layout>(node.blaming([&] {
            return Layout{UvAtlas(workshop.geometry(), workshop.shapes(), resolution,
                                  dilation.value_or(std::numeric_limits<int>::max()))};
        }));
        for (const Page& page : built->atlas.pages()) {
            built->chains.push_back(chain_for(page, workshop.geometry()));
        }
        layout = built;
    }

    /// What goes into the texture.
    [[nodiscard]] Shading irradiance(LightSet set) const {
        return [this, set](const ShadingPoint& point, ShadingContext& context) {
            const Rgb light = lambert(point, context, set);
            return is_black(light) ? light : light * power(point.albedo, albedo_split);
        };
    }

    /// What the translucent shadow maps add. The authors blur the thickness, so that the far side's
    /// detail does not show; here the whole term is blurred, to the first level that it uses.
    [[nodiscard]] Shading shone_through(LightSet set) const {
        return [this, set](const ShadingPoint& point, ShadingContext& context) {
            Rgb total;
            for (const LightSample& light : context.lights_in(set, point.position)) {
                total += shine_through(point, context, light);
            }
            return total;
        };
    }
    [[nodiscard]] int first_translucent_level() const { return std::max(count - 3, 0); }

    void bake(const Bakery& bakery) {
        for (const Page& page : layout->atlas.pages()) {
            const BlurChain& chain = layout->chains[baked.size()];
            const std::uint32_t shape = page.texels.front().shape;
            has_wide_lights = has_wide_lights || bakery.has(LightSet::wide, shape);
            Image& light = baked.emplace_back(1, 1);
            if (!bakery.has(LightSet::small, shape)) {
                continue;
            }
            light = chain.blur(bake_page(page, bakery, irradiance(LightSet::small)));
            if (translucent_shadows) {
                const int level = first_translucent_level();
                const auto draw = chain.texels_spanned(level) > 2 ? bake_page_coarsely : bake_page;
                const Image through =
                    chain.blur(draw(page, bakery, shone_through(LightSet::small)), level);
                std::ranges::transform(light.pixels, through.pixels, light.pixels.begin(),
                                       std::plus{});
            }
        }
    }

    /// An estimate of a level's value at a place, for a texture that holds `shading`.
    [[nodiscard]] Rgb sample_level(const Hit& hit, Vec2 uv, int level, ShadingContext& context,
                                   const Shading& shading) const {
        const std::uint32_t index = layout->atlas.page_of(hit);
        const Page& page = layout->atlas.pages()[index];
        Random random = context.sampler().stream();
        const auto [x, y] =
            layout->chains[index].draw_texel(page.window.place_of(uv), level, random);
        const std::uint32_t texel = page.source.at(x, y);
        return texel == Page::empty ? Rgb{} : context.elsewhere(page.texels[texel], shading);
    }

    [[nodiscard]] Rgb wide_lights(const ShadingPoint& point, ShadingContext& context) const {
        float u = context.sampler().draw1();
        const int level = pick(level_odds, static_cast<int>(terms.size()), u);
        const Rgb blurred =
            sample_level(point.hit, point.site.uv, level, context, irradiance(LightSet::wide)) *
            terms[level].weight *
            (std::reduce(level_odds.begin(), level_odds.end()) / level_odds[level]);
        return translucent_shadows
                   ? blurred + sample_level(point.hit, point.site.uv, first_translucent_level(),
                                            context, shone_through(LightSet::wide))
                   : blurred;
    }

    /// The translucent shadow map of one light: its three widest levels, at the place where it
    /// entered, weakened by the thickness between.
    [[nodiscard]] Rgb shine_through(const ShadingPoint& point, ShadingContext& context,
                                    const LightSample& light) const {
        const std::optional<Hit> lit = context.first_lit(point.position, light);
        if (!lit || lit->shape != point.hit.shape) {
            return {};
        }
        const SurfacePoint entry = point.shape.surface(*lit);
        // Through a slab, a slanted light's way is longer than the slab is thick.
        const float facing = std::max(-dot(point.smooth_normal, light.to_light), 0.0F);
        const float thickness =
            lit->distance *
            mix(1.0F, facing, std::max(-dot(point.smooth_normal, entry.normal), 0.0F));
        if (square(thickness) > 24 * terms.back().variance) {
            return {};
        }

        float apart = infinity;  // In the texture, in mm.
        if (layout->atlas.page_of(*lit) == layout->atlas.page_of(point.hit)) {
            const auto [u, v] = point.shape.chart(point.hit.triangle).along_uvs().axes;
            const Vec2 gap = entry.site.uv - point.site.uv;
            apart = length(u.step * gap.x + v.step * gap.y);
        }
        LightSample nearer = light;
        nearer.distance -= lit->distance;
        const Shading this_light = [&](const ShadingPoint& there, ShadingContext& its_context) {
            const float cosine = dot(there.normal, light.to_light);
            return cosine > 0
                       ? power(there.albedo, albedo_split) * (cosine * its_context.shadow(nearer))
                       : Rgb{};
        };
        Rgb total;
        for (int level = first_translucent_level(); level < count; ++level) {
            const auto& [variance, weight] = terms[level];
            // Within six deviations, the ordinary blur has brought this light already.
            const float share = std::exp(-square(thickness) / (2 * variance)) *
                                std::min(apart / (6 * std::sqrt(variance)), 1.0F);
            // A faint term is worked out only now and then.
            const float chance = std::min(max_channel(weight) * share * 100, 1.0F);
            if (chance == 1 || context.sampler().draw1() < chance) {
                total += weight * (share / chance) *
                         sample_level(*lit, entry.site.uv, level, context, this_light);
            }
        }
        return total * light.irradiance / pi;
    }

    [[nodiscard]] Rgb shade(const ShadingPoint& point, ShadingContext& context) const {
        if (!point.hit.from_outside) {  // The texture holds only the front of a sheet.
            return point.albedo * lambert(point, context);
        }
        const Rgb light = layout->atlas.look_up(baked, point.hit, point.site.uv) +
                          (has_wide_lights ? wide_lights(point, context) : Rgb{});
        return max(light, 0) * power(point.albedo, 1 - albedo_split);
    }
};

const FakeRegistration<TextureSpace> registration;

}  // namespace
}  // namespace pellucid
