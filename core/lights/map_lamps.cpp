#include "core/lights/map_lamps.h"

#include "core/image/lookup.h"

namespace pellucid {
namespace {

/// A lamp is a patch of texels that are all this many times brighter than the map's mean,
constexpr double lamp_contrast = 4;
/// and that together give at least this share of its light.
constexpr double least_share = 0.01;
constexpr std::size_t most_lamps = 6;
/// The share of a lamp's light that its outline holds.
constexpr double outlined_share = 0.85;

struct Texel {
    int x;
    int y;
    Vec3 direction;
    float irradiance;
};

struct Lamp {
    std::vector<Texel> texels;
    double irradiance = 0;
};

/// Takes the patch around a texel out of `is_bright`.
Lamp flood(const Image& map, const LatLong& grid, Grid<char>& is_bright, int start_x, int start_y) {
    Lamp lamp;
    const auto take = [&](int x, int y) {
        if (y >= 0 && y < map.height && is_bright.at(x, y) != 0) {
            is_bright.at(x, y) = 0;
            const Vec2 place = grid.place_in_texel(x, y);
            lamp.texels.push_back(
                {x, y, grid.direction(place), mean(map.at(x, y)) * grid.solid_angle_in_row(y)});
            lamp.irradiance += lamp.texels.back().irradiance;
        }
    };
    take(start_x, start_y);
    for (std::size_t next = 0; next < lamp.texels.size();) {
        const Texel texel = lamp.texels[next++];
        for (int neighbour = 0; neighbour < 9; ++neighbour) {
            take(wrap_index(texel.x + neighbour % 3 - 1, map.width, Edge::repeat),
                 texel.y + neighbour / 3 - 1);
        }
    }
    return lamp;
}

/// The integral over the sphere of the map's brightness, or of its square.
double integral(const Image& map, const LatLong& grid, int power) {
    double total = 0;
    for (int y = 0; y < map.height; ++y) {
        const double solid_angle = grid.solid_angle_in_row(y);
        for (int x = 0; x < map.width; ++x) {
            const double brightness = mean(map.at(x, y));
            total += (power == 2 ? square(brightness) : brightness) * solid_angle;
        }
    }
    return total;
}

std::vector<Lamp> find_lamps(const Image& map, const LatLong& grid, double total) {
    Grid<char> is_bright(map.width, map.height);
    std::ranges::transform(map.pixels, is_bright.pixels.begin(), [&](Rgb texel) {
        return mean(texel) > lamp_contrast * total / (4 * pi);
    });

    std::vector<Lamp> lamps;
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            if (is_bright.at(x, y) != 0) {
                lamps.push_back(flood(map, grid, is_bright, x, y));
            }
        }
    }
    std::erase_if(lamps, [&](const Lamp& lamp) { return lamp.irradiance < least_share * total; });
    std::ranges::stable_sort(lamps, std::greater(), &Lamp::irradiance);
    lamps.resize(std::min(lamps.size(), most_lamps));
    return lamps;
}

/// The cone about a lamp's centre that holds a share of its texels' light, widened by some texels.
Cone cone_holding(const Lamp& lamp, const LatLong& grid, double share, float margin) {
    Vec3 axis;
    for (const Texel& texel : lamp.texels) {
        axis += texel.direction * static_cast<float>(texel.irradiance / lamp.irradiance);
    }
    axis = normalize_or(axis, {0, 1, 0});
    std::vector<std::pair<float, float>> by_angle;
    for (const Texel& texel : lamp.texels) {
        by_angle.emplace_back(2 * std::asin(std::min(length(texel.direction - axis) / 2, 1.0F)),
                              texel.irradiance);
    }
    std::ranges::sort(by_angle);
    auto last = by_angle.begin();
    for (double held = last->second;
         held < share * lamp.irradiance && last + 1 != by_angle.end();) {
        held += (++last)->second;
    }
    const float texel_size =
        pi * std::max(2 / static_cast<float>(grid.width), 1 / static_cast<float>(grid.height));
    return Cone::of_angle(axis, std::min(last->first + margin * texel_size, pi));
}

/// The first of the columns that hold a lamp and a black one on each side, and their number.
std::pair<int, int> columns_of(const Lamp& lamp, int width) {
    std::vector<bool> is_lit(width);
    for (const Texel& texel : lamp.texels) {
        is_lit[texel.x] = true;
    }
    // A lamp is all of a piece, so its columns make one run, which may go round the edge.
    const auto count = static_cast<int>(std::count(is_lit.begin(), is_lit.end(), true));
    for (int x = 0; x < width && count + 2 < width; ++x) {
        if (!is_lit[x] && is_lit[(x + 1) % width]) {
            return {x, count + 2};
        }
    }
    return {0, width};
}

}  // namespace

std::vector<MapPart> split_off_lamps(Image map, const LatLong& grid) {
    std::vector<MapPart> parts(1);
    const double total = integral(map, grid, 1);
    for (const Lamp& lamp : find_lamps(map, grid, total)) {
        // A black border leaves room for interpolation.
        const auto [highest, lowest] = std::ranges::minmax(lamp.texels, {}, &Texel::y);
        const int top = std::max(highest.y - 1, 0);
        const auto [left, width] = columns_of(lamp, map.width);
        MapPart part{Image(width, std::min(lowest.y + 2, map.height) - top), left, top,
                     cone_holding(lamp, grid, 2, 2),
                     Outline{cone_holding(lamp, grid, outlined_share, 0.5F),
                             static_cast<float>(lamp.irradiance)}};
        for (const Texel& texel : lamp.texels) {
            std::swap(
                part.texels.at(wrap_index(texel.x - left, map.width, Edge::repeat), texel.y - top),
                map.at(texel.x, texel.y));
        }
        parts.push_back(std::move(part));
    }
    // Paths that find the rest by chance add a variance of about its mean square.
    parts.front().is_even = integral(map, grid, 2) * 4 * pi < square(total) / 2;
    parts.front().texels = std::move(map);
    return parts;
}

}  // namespace pellucid
