#include "materials/profiles/measures.h"
#include "materials/shading/screen_fake.h"
#include "materials/shading/shader_parts.h"

// After Jimenez et al., Separable Subsurface Scattering (2012 and 2015).

namespace pellucid {
namespace {

/// Evenly spaced u in [-1, 1], at `reach` * u * |u|. An even count gets a tap more, for the centre.
std::vector<Tap> spaced_taps(int count, float reach) {
    std::vector<Tap> taps;
    for (int i = -count / 2; i <= count / 2; ++i) {
        const float u = 2 * static_cast<float>(i) / static_cast<float>(count - count % 2);
        taps.push_back({reach * u * std::abs(u)});
    }
    return taps;
}

/// The 2015 kernel: each tap has the power that falls nearest to it, along a line.
std::vector<Tap> marginal_kernel(const Profile& profile, int count) {
    const EdgeResponse edge(profile);
    std::vector<Tap> taps = spaced_taps(count, edge.reach(0.003F));
    Rgb remaining{1.0F};
    for (std::size_t i = 0; i < taps.size(); ++i) {
        const Rgb beyond =
            i + 1 < taps.size() ? edge.at((taps[i].offset + taps[i + 1].offset) / 2) : Rgb{};
        taps[i].weight = max(remaining - beyond, 0);
        remaining = beyond;
    }
    return taps;
}

/// The 2012 kernel: a slice of red skin's profile, stretched for each channel. A slice is narrower
/// than the marginal, and the narrowest Gaussian is left to `strength`.
std::vector<Tap> kernel_of_2012(int count, float width, Rgb falloff, Rgb strength) {
    const std::vector<Gaussian> skin = deon_skin();
    std::vector<Tap> taps = spaced_taps(count, count > 20 ? 3 : 2);
    Rgb total;
    for (std::size_t i = 0; i < taps.size(); ++i) {
        const float span = taps[std::min(i + 1, taps.size() - 1)].offset -
                           taps[std::max<std::size_t>(i, 1) - 1].offset;
        const Rgb radius = Rgb{taps[i].offset} / (falloff + Rgb{0.001F});
        for (const auto& [variance, weight] : std::span(skin).subspan(1)) {
            taps[i].weight +=
                exp(radius * radius / (-2 * variance)) * (span * weight[0] / variance);
        }
        total += taps[i].weight;
    }
    for (Tap& tap : taps) {
        tap.weight =
            tap.weight / total * strength + (tap.offset == 0 ? Rgb{1.0F} - strength : Rgb{});
        tap.offset *= width;
    }
    return taps;
}

struct Separable : ScreenFake {
    enum class Kernel { marginal, jimenez_2012 };

    int taps = 25;
    Kernel kernel = Kernel::marginal;
    bool follow_surface = true;
    std::optional<float> depth_limit;
    std::optional<float> width;
    std::optional<Rgb> falloff;
    std::optional<Rgb> strength;

    std::vector<Tap> weights;

    static Description<Separable> describe() {
        using S = Separable;
        return {
            .name = "separable",
            .summary = "Blurs the diffuse light across the screen, and then down it.",
            .blind_spot =
                "Blurs only what the camera sees, so a back-lit ear stays dark without "
                "`transmittance`. Its kernel is a cross, not a disc, and few taps leave bands.",
            .parameters = {
                parameter("taps", &S::taps, "In each direction. An even count is raised by one.")
                    .range(3, 1025),
                choice("kernel", &S::kernel, {"marginal", "jimenez_2012"},
                       "The profile summed along a line, which is exact for an upright or level "
                       "edge; or the authors' first, which is for skin and ignores the profile."),
                parameter("follow_surface", &S::follow_surface,
                          "A tap at another depth falls back on the pixel's own light."),
                parameter("depth_limit", &S::depth_limit,
                          "The step in depth at which it has wholly done so. Default: the "
                          "kernel's reach.")
                    .positive()
                    .unit("mm"),
                parameter("width", &S::width,
                          "For `jimenez_2012`: one unit of its offsets, which reach 2, or 3 above "
                          "20 taps. Default: 1.")
                    .positive(1e4)
                    .unit("mm")
                    .fitted(),
                parameter("falloff", &S::falloff,
                          "For `jimenez_2012`: each channel's width. Default: [1, 0.37, 0.3].")
                    .range(0, 4)
                    .fitted(),
                parameter("strength", &S::strength,
                          "For `jimenez_2012`: the share that is blurred. Default: [0.48, 0.41, "
                          "0.28].")
                    .range(0, 1)
                    .fitted(),
            }};
    }

    void prepare(const Node& node, const Workshop& /*workshop*/) {
        if (kernel == Kernel::marginal) {
            refuse_unused(node, {"width", "falloff", "strength"}, R"("kernel" is "marginal")");
            weights = marginal_kernel(profile(), taps);
        } else {
            width = width.value_or(1);
            falloff = falloff.value_or(Rgb{1, 0.37F, 0.3F});
            strength = strength.value_or(Rgb{0.48F, 0.41F, 0.28F});
            weights = kernel_of_2012(taps, *width, *falloff, *strength);
        }
        depth_limit = depth_limit.value_or(weights.back().offset);
    }

    void hand_out(ShaderParts& parts) const {
        ScreenFake::hand_out(parts);
        parts.kernel = {weights, follow_surface ? depth_limit : std::nullopt,
                        kernel != Kernel::marginal};
    }

    template <bool Across>
    [[nodiscard]] Image blur(const Screen& screen, const Image& light) const {
        const int size = Across ? screen.width : screen.height;
        const float per_mm_of_depth = 1 / *depth_limit;
        return filter_covered(screen, [&](int x, int y) {
            const ScreenPixel& centre = screen.at(x, y);
            const Rgb own = light.at(x, y) / centre.coverage;
            Rgb total;
            Rgb covered;
            const auto add = [&](int along, Rgb weight) {
                const ScreenPixel& pixel = Across ? screen.at(along, y) : screen.at(x, along);
                const float reverted =
                    follow_surface
                        ? std::min(std::abs(pixel.depth - centre.depth) * per_mm_of_depth, 1.0F)
                        : 0;
                total +=
                    weight * mix(Across ? light.at(along, y) : light.at(x, along), own, reverted);
                covered += weight * mix(pixel.coverage, 1.0F, reverted);
            };
            for (const auto& [offset, weight] : weights) {
                const float position =
                    std::clamp(static_cast<float>(Across ? x : y) + offset * centre.pixels_per_mm,
                               0.0F, static_cast<float>(size - 1));
                const int before = static_cast<int>(position);
                const float past = position - static_cast<float>(before);
                add(before, weight * (1 - past));
                add(std::min(before + 1, size - 1), weight * past);
            }
            return max(ratio_or_zero(total, covered), 0);
        });
    }

    [[nodiscard]] Image resolve(const Screen& screen, const Image& light, int /*frame*/) const {
        return blur<false>(screen, blur<true>(screen, light));
    }
};

const FakeRegistration<Separable> registration;

}  // namespace
}  // namespace pellucid
