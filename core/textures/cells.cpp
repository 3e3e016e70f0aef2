#include "core/textures/cells.h"

#include "core/sampling/random.h"
#include "core/textures/lattice.h"
#include "core/textures/layout.h"

namespace pellucid {

Cells::Nearest Cells::nearest(Vec3d point) const {
    const LatticePoint at(is_flat ? Vec3d{point.x, point.y, 0.5} : point);
    Nearest found{.offset = {}, .distance = infinity, .next = infinity};  // Squared, until the end.
    // Nearer cells come first, so that most of the others are ruled out unseen.
    constexpr std::array steps{0, -1, 1, -2, 2};
    const auto squared_gap = [&](int axis, int step) {
        const float within = at.within[axis];
        return square(std::max(
            {static_cast<float>(step) - within, within - static_cast<float>(step + 1), 0.0F}));
    };
    const auto visit = [&](int x, int y, int z) {
        const std::uint32_t bits = at.hash(x, y, z, seed);
        const auto place = [&](int step, unsigned shift) {
            const float random = (static_cast<float>(bits >> shift & 1023U) + 0.5F) / 1024;
            return static_cast<float>(step) + mix(0.5F, random, jitter);
        };
        const Vec3 offset =
            Vec3{place(x, 0), place(y, 10), is_flat ? 0.5F : place(z, 20)} - at.within;
        const float squared = squared_length(offset);
        if (squared < found.distance) {
            found = {offset, squared, found.distance, bits};
        } else {
            found.next = std::min(found.next, squared);
        }
    };
    for (const int z : std::span(steps).first(is_flat ? 1 : steps.size())) {
        for (const int y : steps) {
            const float gap = squared_gap(2, z) + squared_gap(1, y);
            for (std::size_t i = 0; i < steps.size() && gap < found.next; ++i) {
                if (gap + squared_gap(0, steps[i]) < found.next) {
                    visit(steps[i], y, z);
                }
            }
        }
    }
    return {found.offset, std::sqrt(found.distance), std::sqrt(found.next),
            static_cast<std::uint32_t>(avalanche(found.bits))};
}

namespace {

struct CellsSettings : Placed {
    enum class Output { distance, edge, random };
    PerAxis frequency;
    Output output = Output::distance;
    float jitter = 1;
    int seed = 0;

    CellsSettings() { space = Space::object; }

    static Description<CellsSettings> describe() {
        using S = CellsSettings;
        return {.name = "cells",
                .summary = "The regions nearest to scattered points (Worley 1996).",
                .parameters = {
                    parameter("frequency", &S::frequency, "Cells per unit.").range(0, 1e6),
                    choice("output", &S::output, {"distance", "edge", "random"},
                           "In cells, the distance to the nearest point or how much farther the "
                           "next is; or a value from 0 to 1 for each cell."),
                    parameter("jitter", &S::jitter, "0 is a regular grid.").range(0, 1),
                    parameter("seed", &S::seed, "Picks another pattern of the same kind.")
                        .range(0, 1e9),
                }};
    }

    [[nodiscard]] PatternPointer build(const Node& /*node*/, Encoding /*by_use*/) const {
        const Cells cells{jitter, space == Space::uv, static_cast<std::uint32_t>(seed)};
        const auto sharp = [cells, output = output](Vec3d point) {
            const Cells::Nearest found = cells.nearest(point);
            return output == Output::distance ? found.distance
                   : output == Output::edge   ? found.next - found.distance
                                              : to_unit_interval(found.bits);
        };
        constexpr int samples = 4096;
        Random random;
        float mean = 0;
        for (int i = 0; i < samples; ++i) {
            mean +=
                sharp(Vec3d{random.uniform(), random.uniform(), random.uniform()} * 100) / samples;
        }
        return laid_out(
            Layout(*this, frequency), 1 / grains_per_wave, [sharp, mean](Vec3d point, float width) {
                const float left = left_of_wave(width);
                return left == 1 ? sharp(point) : left > 0 ? mix(mean, sharp(point), left) : mean;
            });
    }
};

}  // namespace

void add_cells_texture(TextureCatalog& catalog) { catalog.add<CellsSettings>(); }

}  // namespace pellucid
