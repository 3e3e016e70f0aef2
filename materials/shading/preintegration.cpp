#include "materials/shading/preintegration.h"

#include <tbb/parallel_for.h>

#include "core/image/lookup.h"
#include "materials/profiles/measures.h"

namespace pellucid {
namespace {

constexpr int columns = 129;
constexpr int rows = 97;

float node(int index, int count) {
    return static_cast<float>(index) / static_cast<float>(count - 1);
}

// Rows are indexed by the profile's width over some other length. They cover all of that ratio's
// range, and lie closest where it is small.
float row_of(float ratio) { return std::sqrt(1 - 1 / (1 + ratio)); }
float ratio_at(int row) { return 1 / std::max(1 - square(node(row, rows)), 1e-3F) - 1; }

// Columns of cosines lie closest at the terminator.
float column_of(float cosine) {
    return (1 + std::copysign(std::sqrt(std::abs(cosine)), cosine)) / 2;
}
float cosine_at(int column) {
    const float root = 2 * node(column, columns) - 1;
    return root * std::abs(root);
}

/// A circle on the ball, at some angle from the point that is being shaded.
struct Circle {
    float cosine;
    float sine;
    Rgb weight;
};

std::vector<Circle> circles_on(float radius, const Profile& profile, const EdgeResponse& edge,
                               CurvatureTable::Domain domain) {
    using Domain = CurvatureTable::Domain;
    constexpr int steps = 512;
    std::vector<Circle> circles;
    Rgb total;
    for (int i = 0; i < steps; ++i) {
        const float t = (static_cast<float>(i) + 0.5F) / steps;
        const float angle = pi * t * t * t;  // Most of the power may lie very near.
        const float chord = 2 * radius * std::sin(angle / 2);
        const Rgb weight =
            (domain == Domain::marginal_ring ? edge.marginal(chord) : profile.density(chord)) *
            (t * t * (domain == Domain::sphere ? std::sin(angle) : 1));
        if (!is_black(weight) && chord < 4 * profile.reach()) {
            circles.push_back({std::cos(angle), std::sin(angle), weight});
            total += weight;
        }
    }
    for (Circle& circle : circles) {
        circle.weight = ratio_or_zero(circle.weight, total);
    }
    return circles;
}

/// The mean of max(level + swing * cos(turn), 0) all round a circle, or at its two ends.
float mean_clamped(float level, float swing, bool all_round) {
    if (std::abs(level) >= swing) {
        return std::max(level, 0.0F);
    }
    return all_round
               ? (level * std::acos(-level / swing) + safe_sqrt(square(swing) - square(level))) / pi
               : (level + swing) / 2;
}

/// Where a straight edge lies that leaves a share of a unit disc lit: the inverse of the filter's
/// edge response. It runs from 1, deep in the shadow, to -1.
float depth_in_shadow(float lit) {
    float depth = 0;
    for (int halving = 1; halving < 20; ++halving) {
        const float share = 0.5F - (depth * safe_sqrt(1 - square(depth)) + std::asin(depth)) / pi;
        depth += std::ldexp(share > lit ? 1.0F : -1.0F, -halving);
    }
    return depth;
}

}  // namespace

CurvatureTable::CurvatureTable(const Profile& profile, Domain domain)
    : width_(max_channel(radii_holding(profile, 0.5F))), gained_(columns, rows) {
    const EdgeResponse edge(profile);
    tbb::parallel_for(1, rows, [&](int row) {
        const std::vector<Circle> circles =
            circles_on(width_ / ratio_at(row), profile, edge, domain);
        for (int column = 0; column < columns; ++column) {
            const float cosine = cosine_at(column);
            const float sine = safe_sqrt(1 - square(cosine));
            for (const Circle& circle : circles) {
                const float light = mean_clamped(cosine * circle.cosine, sine * circle.sine,
                                                 domain == Domain::sphere);
                gained_.at(column, row) += circle.weight * (light - std::max(cosine, 0.0F));
            }
        }
    });
}

Rgb CurvatureTable::at(Rgb cosines, float curvature) const {
    const float row = row_of(curvature * width_);
    Rgb light;
    Rgb gained;
    for (int channel = 0; channel < 3; ++channel) {
        if (channel == 0 || cosines[channel] != cosines[channel - 1]) {
            gained = between_nodes(gained_, {column_of(cosines[channel]), row});
        }
        light[channel] = std::max(std::max(cosines[channel], 0.0F) + gained[channel], 0.0F);
    }
    return light;
}

PenumbraTable::PenumbraTable(const Profile& profile, float sharp_share)
    : width_(max_channel(radii_holding(profile, 0.5F))), light_(columns, rows) {
    constexpr int strips = 16;  // Of the sharper edge's light.
    std::array<float, strips> offsets{};
    for (int i = 0; i < strips; ++i) {
        offsets[i] = sharp_share * depth_in_shadow((static_cast<float>(i) + 0.5F) / strips);
    }
    const EdgeResponse edge(profile);
    tbb::parallel_for(0, rows, [&](int row) {
        const float radius = width_ / std::max(ratio_at(row), 1e-6F) / 2;
        const auto scattered = [&](float depth) {
            Rgb total;
            for (const float offset : offsets) {
                total += edge.at((depth + offset) * radius) / strips;
            }
            return total;
        };
        // Beyond the penumbra the shadow's value says nothing, so the tails must end with it.
        const Rgb darkest = scattered(1);
        const Rgb span = scattered(-1) - darkest;
        for (int column = 0; column < columns; ++column) {
            const Rgb light = scattered(depth_in_shadow(node(column, columns))) - darkest;
            light_.at(column, row) = min(max(ratio_or_zero(light, span), 0), 1);
        }
    });
}

Rgb PenumbraTable::at(float shadow, float width) const {
    return shadow == 0 || shadow == 1 ? Rgb{shadow}
                                      : between_nodes(light_, {shadow, row_of(width_ / width)});
}

}  // namespace pellucid
