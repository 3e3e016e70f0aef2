#include "core/textures/layout.h"
#include "core/textures/octaves.h"

namespace pellucid {
namespace {

struct AnyNoise : Placed {
    PerAxis frequency;
    int seed = 0;
    bool colored = false;

    AnyNoise() { space = Space::object; }

    static std::vector<Parameter<AnyNoise>> shared_parameters() {
        using S = AnyNoise;
        const std::vector<Parameter<S>> own{
            parameter("frequency", &S::frequency, "Cells of its lattice per unit.").range(0, 1e6),
            parameter("seed", &S::seed, "Picks another pattern of the same kind.").range(0, 1e9),
            parameter("colored", &S::colored,
                      "Gives each channel its own noise, as a `warp` wants."),
        };
        return joined<S>(own, Placed::shared_parameters());
    }

    /// `sum` is called with the octaves, a point and a width.
    template <class Sum>
    [[nodiscard]] PatternPointer summing(Octaves octaves, Sum sum) const {
        const auto value = [octaves, sum, first = 3U * seed, colored = colored](Vec3d point,
                                                                                float width) {
            const auto channel = [&](std::uint32_t index) {
                Octaves own = octaves;
                own.seed = first + index;
                return std::invoke(sum, own, point, width);
            };
            return colored ? Rgb{channel(0), channel(1), channel(2)} : Rgb{channel(0)};
        };
        return laid_out(Layout(*this, frequency), octaves.grain(), value);
    }
};

struct Noise : AnyNoise {
    static Description<Noise> describe() {
        return {.name = "noise", .summary = "Perlin noise, from 0 to 1 about a mean of 0.5."};
    }

    [[nodiscard]] PatternPointer build(const Node& /*node*/, Encoding /*by_use*/) const {
        return summing({}, [](const Octaves& one, Vec3d point, float width) {
            return (1 + one.fbm(point, width)) / 2;
        });
    }
};

struct Fractal : AnyNoise {
    int octaves = 1;
    float lacunarity = 2;
    float gain = 0.5F;

    static std::vector<Parameter<Fractal>> shared_parameters() {
        using S = Fractal;
        const std::vector<Parameter<S>> own{
            parameter("octaves", &S::octaves, "How many are summed.").range(1, 16),
            parameter("lacunarity", &S::lacunarity, "Each one's frequency over the last one's.")
                .range(1, 16),
            parameter("gain", &S::gain, "Each one's height over the last one's.").range(0, 2),
        };
        return joined<S>(own, AnyNoise::shared_parameters());
    }
};

struct Fbm : Fractal {
    Fbm() {
        frequency = PerAxis(5);
        octaves = 5;
        lacunarity = 5;
    }

    static Description<Fbm> describe() {
        return {.name = "fbm", .summary = "A sum of octaves of 2 noise - 1, about a mean of 0."};
    }

    [[nodiscard]] PatternPointer build(const Node& /*node*/, Encoding /*by_use*/) const {
        return summing({octaves, lacunarity, gain}, &Octaves::fbm);
    }
};

struct Turbulence : Fractal {
    Turbulence() {
        frequency = PerAxis(4);
        octaves = 6;
    }

    static Description<Turbulence> describe() {
        return {.name = "turbulence",
                .summary = "A sum of octaves of abs(noise - 0.5), which has creases."};
    }

    [[nodiscard]] PatternPointer build(const Node& /*node*/, Encoding /*by_use*/) const {
        return summing({octaves, lacunarity, gain}, &Octaves::turbulence);
    }
};

}  // namespace

void add_noise_textures(TextureCatalog& catalog) {
    catalog.add<Noise>().add<Fbm>().add<Turbulence>();
}

}  // namespace pellucid
