#include "core/lights/map_light.h"

#include "core/image/lookup.h"

namespace pellucid {

Vec3 LatLong::direction(Vec2 at) const {
    const Vec3 ring = around_z(std::sin(pi * at.y), at.x - 0.5F - turn, std::cos(pi * at.y));
    return {ring.y, ring.z, -ring.x};
}

Vec2 LatLong::place(Vec3 direction) const {
    const auto [x, y, z] = direction;
    const float across = std::atan2(x, -z) / (2 * pi) + 0.5F + turn;
    return {across - std::floor(across), std::atan2(std::sqrt(square(x) + square(z)), y) / pi};
}

float LatLong::solid_angle(Vec2 at) const {
    return 2 * pi * pi * std::max(std::sin(pi * at.y), 1e-7F) / static_cast<float>(width * height);
}

MapLight::MapLight(const LatLong& grid, MapPart part) : grid_(grid), part_(std::move(part)) {
    std::vector<double> row_weights;
    std::vector<double> weights(grid.width);
    for (int row = 0; row < part_.rows.height; ++row) {
        RgbMean along_row;
        for (int x = 0; x < grid.width; ++x) {
            weights[x] = mean_over_texel(x, row);
            along_row.add(part_.rows.at(x, row));
        }
        // The row's exact share of the sphere.
        mean_ += along_row.value() * (std::sin(pi * grid.place_in_texel(0, part_.top + row).y) *
                                      std::sin(pi / 2 / static_cast<float>(grid.height)));
        columns_.emplace_back(weights);
        row_weights.push_back(columns_.back().total() *
                              grid.solid_angle(grid.place_in_texel(0, part_.top + row)));
    }
    rows_ = Distribution(row_weights);
}

/// Interpolation spreads an eighth of a texel's light into each neighbour along each axis.
float MapLight::mean_over_texel(int x, int row) const {
    const auto along = [&](int y) {
        const auto texel = [&](int column) {
            return sum(part_.rows.at(wrap_index(column, grid_.width, Edge::repeat),
                                     wrap_index(y, part_.rows.height, Edge::clamp)));
        };
        return (texel(x - 1) + 6 * texel(x) + texel(x + 1)) / 8;
    };
    return (along(row - 1) + 6 * along(row) + along(row + 1)) / 8;
}

Emission MapLight::at(Vec2 place, int x, int row) const {
    const float down =
        (place.y * static_cast<float>(grid_.height) - static_cast<float>(part_.top)) /
        static_cast<float>(part_.rows.height);
    return {interpolate(part_.rows, {place.x, down}, Edge::repeat, Edge::clamp),
            rows_.probability(row) * columns_[row].probability(x) / grid_.solid_angle(place)};
}

LightSample MapLight::sample(Vec3 /*from*/, Vec2 u) const {
    const Distribution::Pick row = rows_.sample(u.y);
    const Distribution::Pick column = columns_[row.bin].sample(u.x);
    const Vec2 place =
        grid_.place_in_texel(column.bin, part_.top + row.bin, {column.within, row.within});
    const auto [radiance, density] = at(place, column.bin, row.bin);
    return {grid_.direction(place), infinity, radiance / density, density};
}

Emission MapLight::emission(const Ray& ray) const {
    if (ray.reach < infinity || !part_.bounds.contains(ray.direction)) {
        return {};
    }
    const Vec2 place = grid_.place(ray.direction);
    const auto texel = [](float position, int size) {
        return std::min(static_cast<int>(position * static_cast<float>(size)), size - 1);
    };
    const int row = texel(place.y, grid_.height) - part_.top;
    return row >= 0 && row < part_.rows.height ? at(place, texel(place.x, grid_.width), row)
                                               : Emission{};
}

}  // namespace pellucid
