#include "core/lights/map_light.h"

#include "core/image/lookup.h"

namespace pellucid {

Vec3 LatLong::direction(Vec2 at) const {
    const auto [cosine, sine] = on_unit_circle(at.y / 2);
    const Vec3 ring = around_z(sine, at.x - 0.5F - turn, cosine);
    return {ring.y, ring.z, -ring.x};
}

Vec2 LatLong::place(Vec3 direction) const {
    const auto [x, y, z] = direction;
    const float across = quick_atan2(x, -z) / (2 * pi) + 2.5F + turn;  // Never negative.
    return {across - static_cast<float>(static_cast<int>(across)),
            quick_atan2(std::sqrt(square(x) + square(z)), y) / pi};
}

float LatLong::solid_angle(Vec3 towards) const {
    const float radius = std::sqrt(square(towards.x) + square(towards.z));
    return 2 * pi * pi * std::max(radius, 1e-7F) / static_cast<float>(width * height);
}

MapLight::MapLight(const LatLong& grid, MapPart part)
    : grid_(grid),
      part_(std::move(part)),
      lowest_cosine_(part_.bounds.versine < 1 ? -safe_sqrt(1 - square(1 - part_.bounds.versine))
                                              : -2) {
    const int width = part_.texels.width;
    std::vector<double> row_weights;
    std::vector<double> weights(width);
    for (int row = 0; row < part_.texels.height; ++row) {
        RgbMean along_row;
        for (int x = 0; x < width; ++x) {
            weights[x] = mean_over_texel(x, row);
            along_row.add(part_.texels.at(x, row));
        }
        // The row's exact share of the sphere.
        mean_ += along_row.value() * (std::sin(pi * grid.place_in_texel(0, part_.top + row).y) *
                                      std::sin(pi / 2 / static_cast<float>(grid.height)) *
                                      static_cast<float>(width) / static_cast<float>(grid.width));
        columns_.emplace_back(weights);
        row_weights.push_back(columns_.back().total() * grid.solid_angle_in_row(part_.top + row));
    }
    rows_ = Distribution(row_weights);
}

/// Interpolation spreads an eighth of a texel's light into each neighbour along each axis.
float MapLight::mean_over_texel(int x, int row) const {
    const auto along = [&](int y) {
        const auto texel = [&](int column) {
            return sum(part_.texels.at(wrap_index(column, part_.texels.width, Edge::repeat),
                                       wrap_index(y, part_.texels.height, Edge::clamp)));
        };
        return (texel(x - 1) + 6 * texel(x) + texel(x + 1)) / 8;
    };
    return (along(row - 1) + 6 * along(row) + along(row + 1)) / 8;
}

int MapLight::row_beside(const Spot& spot) const {
    return std::clamp(spot.row + (spot.within.y < 0.5F ? -1 : 1), 0, part_.texels.height - 1);
}

Rgb MapLight::radiance_at(const Spot& spot) const {
    const auto& [x, row, within] = spot;
    const Image& texels = part_.texels;
    const int beside = wrap_index(x + (within.x < 0.5F ? -1 : 1), texels.width, Edge::repeat);
    const int next = row_beside(spot);
    const float s = std::abs(within.x - 0.5F);
    return mix(mix(texels.at(x, row), texels.at(beside, row), s),
               mix(texels.at(x, next), texels.at(beside, next), s), std::abs(within.y - 0.5F));
}

float MapLight::density_at(const Spot& spot, Vec3 direction) const {
    return rows_.probability(spot.row) * columns_[spot.row].probability(spot.x) /
           grid_.solid_angle(direction);
}

LightSample MapLight::sample(Vec3 /*from*/, Vec2 u) const {
    const Distribution::Pick row = rows_.sample(u.y);
    const Distribution::Pick column = columns_[row.bin].sample(u.x);
    const Spot spot{column.bin, row.bin, {column.within, row.within}};
    const Vec3 direction = grid_.direction(
        grid_.place_in_texel(part_.left + spot.x, part_.top + spot.row, spot.within));
    const float density = density_at(spot, direction);
    return {direction, infinity, radiance_at(spot) / density, density};
}

std::optional<MapLight::Spot> MapLight::spot_seen_by(const Ray& ray) const {
    if (ray.reach < infinity || !part_.bounds.contains(ray.direction)) {
        return std::nullopt;
    }
    const Vec2 place = grid_.place(ray.direction);
    const Vec2 at{place.x * static_cast<float>(grid_.width),
                  place.y * static_cast<float>(grid_.height)};
    const int x = std::clamp(static_cast<int>(at.x), 0, grid_.width - 1);
    const int y = std::clamp(static_cast<int>(at.y), 0, grid_.height - 1);
    const Spot spot{x - part_.left + (x < part_.left ? grid_.width : 0), y - part_.top,
                    at - Vec2{static_cast<float>(x), static_cast<float>(y)}};
    const bool is_within =
        spot.row >= 0 && spot.row < part_.texels.height && spot.x < part_.texels.width;
    return is_within ? std::optional(spot) : std::nullopt;
}

Emission MapLight::emission_at(const std::optional<Spot>& spot, Vec3 direction) const {
    return spot ? Emission{radiance_at(*spot), density_at(*spot, direction)} : Emission{};
}

Emission MapLight::emission(const Ray& ray) const {
    return emission_at(spot_seen_by(ray), ray.direction);
}

/// A map is too large for the cache, so the texels of several rays are sent for before any is read.
void MapLight::emissions(std::span<const Ray> rays, std::span<Emission> seen) const {
    std::array<std::optional<Spot>, 16> spots;
    for (std::size_t first = 0; first < rays.size(); first += spots.size()) {
        const std::size_t count = std::min(rays.size() - first, spots.size());
        for (std::size_t i = 0; i < count; ++i) {
            if (const std::optional<Spot>& spot = spots[i] = spot_seen_by(rays[first + i])) {
                __builtin_prefetch(&part_.texels.at(spot->x, spot->row));
                __builtin_prefetch(&part_.texels.at(spot->x, row_beside(*spot)));
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            // An even light is never sampled, so its density would be read for nothing.
            seen[first + i] = part_.is_even && spots[i]
                                  ? Emission{radiance_at(*spots[i])}
                                  : emission_at(spots[i], rays[first + i].direction);
        }
    }
}

}  // namespace pellucid
