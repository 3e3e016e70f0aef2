#include "materials/media/albedo_curve.h"

#include "materials/slab/bracket.h"

namespace pellucid {
namespace {

/// Resamples, at even steps from 0 to 1, the polyline through points of ascending x.
void resample(const std::vector<Vec2>& points, std::span<float> table) {
    const auto count = static_cast<int>(table.size());
    std::size_t next = 1;
    for (int i = 0; i < count; ++i) {
        const float x = node_position(i, count);
        while (next + 1 < points.size() && points[next].x < x) {
            ++next;
        }
        const Vec2 before = points[next - 1];
        table[i] = mix(before.y, points[next].y, (x - before.x) / (points[next].x - before.x));
    }
}

float look_up(std::span<const float> table, float x) {
    const Bracket cell(x, static_cast<int>(table.size()));
    return mix(table[cell.low], table[cell.high], cell.share);
}

}  // namespace

float van_de_hulst_similarity(float albedo) {
    const double a = albedo;
    const double s = 4.09712 + 4.20863 * a - std::sqrt(9.59217 + 41.6808 * a + 17.7126 * a * a);
    // The fit's rounded constants miss the ends by a little.
    if (albedo <= 0 || albedo >= 1) {
        return albedo <= 0 ? 1 : 0;
    }
    return std::clamp(static_cast<float>(s), 0.0F, 1.0F);
}

AlbedoCurve::AlbedoCurve(const StackSolver& solver, float g) {
    constexpr int solutions = 48;
    const PhaseMatrix phase(solver.directions(), g);
    std::vector<Vec2> by_similarity;
    std::vector<Vec2> by_albedo;
    for (int i = 0; i < solutions; ++i) {
        // Crowded towards the ends, where the ratio changes fastest.
        const float s = square(std::sin(pi / 2 * (static_cast<float>(i) + 0.5F) / solutions));
        const double absorbed = square<double>(s) * (1.0 - g) / (1 - g * square<double>(s));
        const Slab deep = make_slab(solver.directions(), phase, absorbed, infinity);
        const double albedo = solver.boundary().color_over(deep.reflection) / solver.entered();
        const auto ratio = static_cast<float>((1 - albedo) / albedo * (1 - s) / s);
        by_similarity.push_back({s, ratio});
        by_albedo.push_back({static_cast<float>(std::sqrt(albedo)), ratio});
    }
    std::ranges::reverse(by_albedo);
    resample(by_similarity, ratio_by_similarity_);
    resample(by_albedo, ratio_by_albedo_);
}

float AlbedoCurve::albedo(float s) const {
    return (1 - s) / (1 - s + s * look_up(ratio_by_similarity_, s));
}

float AlbedoCurve::similarity(float albedo) const {
    return (1 - albedo) / (1 - albedo + albedo * look_up(ratio_by_albedo_, std::sqrt(albedo)));
}

}  // namespace pellucid
