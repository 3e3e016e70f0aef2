#include "materials/profiles/burley.h"
#include "materials/shading/screen_fake.h"
#include "materials/shading/shader_parts.h"

// After Golubev, Efficient Screen-Space Subsurface Scattering Using Burley's Normalized Diffusion
// in Real-Time (2018).

namespace pellucid {
namespace {

/// The radius, in units of d, beyond which a share of the power lies (Golubev 2019).
float radius_leaving(float share) {
    const float g = std::cbrt(1 + 4 * share * (2 * share + std::sqrt(1 + 4 * square(share))));
    return 3 * std::log((1 + g + 1 / g) / (4 * share));
}

/// Burley's R times the radius, up to a factor for each channel.
Rgb radial_density(float radius, Rgb d) {
    const Rgb far = exp(Rgb{radius / -3} / d);
    return far * far * far + far;
}

struct ScreenBurley : ScreenFake {
    int samples = 40;
    std::optional<Rgb> d;

    std::vector<DiscSample> disc;
    /// `radial_density` by the square root of the distance, which spares each tap its exponentials.
    std::vector<Rgb> densities;
    float entries_per_root = 0;

    static Description<ScreenBurley> describe() {
        using S = ScreenBurley;
        return {
            .name = "screen_burley",
            .summary = "Gathers the diffuse light on the screen over a disc, by Burley's profile.",
            .blind_spot =
                "Gathers only what the camera sees, so a back-lit ear stays dark without "
                "`transmittance`. A small budget is grainy.",
            .parameters = {
                parameter("samples", &S::samples,
                          "For each pixel and frame. Up to 16 frames are averaged, each with "
                          "its own rotation, as temporal anti-aliasing would do.")
                    .range(1, 4096),
                parameter("d", &S::d, "Burley's distance. Default: a fit to the profile.")
                    .range(0, 1e4)
                    .unit("mm")
                    .fitted(),
            }};
    }

    void consult(const Node& node, const Workshop& workshop) {
        if (d) {
            refuse_unused(node, {"profile"}, R"("d" is given)");
            use_profile(burley_profile(*d));
        }
        ScreenFake::consult(node, workshop);
    }

    void prepare(const Node& /*node*/, const Workshop& /*workshop*/) {
        const Rgb distance = fit_burley(profile());
        d = distance;
        const float widest = max_channel(distance);
        for (int i = 0; i < samples; ++i) {
            const auto index = static_cast<float>(i);
            const float radius =
                widest * radius_leaving(1 - (index + 0.5F) / static_cast<float>(samples));
            const Vec3 offset = around_z(radius, index * golden_turn, 0);
            disc.push_back(
                {{offset.x, offset.y}, radius, radius / radial_density(radius, Rgb{widest})[0]});
        }
        constexpr int entries = 4096;
        entries_per_root = entries / std::sqrt(48 * widest);  // The profile is 1e-7 by then.
        for (int i = 0; i < entries; ++i) {
            densities.push_back(radial_density(
                square((static_cast<float>(i) + 0.5F) / entries_per_root), distance));
        }
    }

    void hand_out(ShaderParts& parts) const {
        ScreenFake::hand_out(parts);
        parts.disc = {disc, fit_burley(profile())};
    }

    [[nodiscard]] Image resolve(const Screen& screen, const Image& light, int frame) const {
        return filter_covered(screen, [&](int x, int y) {
            const ScreenPixel& centre = screen.at(x, y);
            const float turn = Random(derive(derive(x, y), frame)).uniform();
            const Vec3 axis = around_z(centre.pixels_per_mm, turn, 0);
            Rgb total;
            Rgb covered;
            for (const auto& [offset, radius, area] : disc) {
                const auto pixel_at = [](int from, float step, int size) {
                    return static_cast<int>(std::clamp(static_cast<float>(from) + 0.5F + step, 0.0F,
                                                       static_cast<float>(size - 1)));
                };
                const int column = pixel_at(x, offset.x * axis.x - offset.y * axis.y, screen.width);
                const int row = pixel_at(y, offset.x * axis.y + offset.y * axis.x, screen.height);
                const ScreenPixel& pixel = screen.at(column, row);
                const float distance =
                    std::sqrt(square(radius) + square(pixel.depth - centre.depth));
                const float entry = std::sqrt(distance) * entries_per_root;
                if (entry < static_cast<float>(densities.size())) {
                    const Rgb weight = densities[static_cast<int>(entry)] * (area / distance);
                    total += weight * light.at(column, row);
                    covered += weight * pixel.coverage;
                }
            }
            // A channel that no sample has reached keeps its own light.
            return per_channel([](float sum, float weight,
                                  float own) { return weight > 1e-30F ? sum / weight : own; },
                               total, covered, light.at(x, y) / centre.coverage);
        });
    }
};

const FakeRegistration<ScreenBurley> registration;

}  // namespace
}  // namespace pellucid
