#include "core/geometry/uv_islands.h"

#include <fmt/core.h>

#include <utility>

#include "core/error.h"
#include "core/geometry/edges.h"
#include "core/geometry/triangle.h"

namespace pellucid {
namespace {

using Island = std::vector<std::uint32_t>;

/// Overlaps are looked for on a grid of this side.
constexpr int probe_side = 256;
/// Real layouts have a few slivers that fold over or have no area.
constexpr double tolerated_share = 0.05;
constexpr std::size_t most_pages = 16;

[[noreturn]] void refuse(const std::string& cause) {
    throw InputError(fmt::format("the mesh has no usable UVs: {}; unwrap it", cause));
}

/// +1, -1 where the UVs are mirrored, or 0 for a face that takes no part.
std::vector<std::int8_t> windings(const Shape& shape) {
    std::vector<std::int8_t> signs(shape.triangles().size());
    double collapsed = 0;
    for (std::uint32_t face = 0; face < signs.size() && !shape.is_cap(face); ++face) {
        const auto [a, b, c] = shape.corner_uvs(face);
        const double turn = uv_turn(a, b, c);
        if (turn == 0 || repeats_a_vertex(shape.triangles()[face])) {
            collapsed += length(area_normal(shape.corners(face))) / 2 / shape.area();
        } else {
            signs[face] = turn > 0 ? 1 : -1;
        }
    }
    if (collapsed > tolerated_share) {
        refuse(fmt::format("{:.0f}% of its surface has no area in UV", 100 * collapsed));
    }
    return signs;
}

std::vector<Island> find_islands(const Shape& shape) {
    std::vector<std::int8_t> unvisited = windings(shape);
    const Edges edges(shape.triangles(), shape.positions().size());
    const auto uv_at = [&](HalfEdge half, int further) {
        return shape.corner_uvs(face_of(half))[(half + further) % 3];
    };
    std::vector<Island> islands;
    for (std::uint32_t first = 0; first < unvisited.size(); ++first) {
        const std::int8_t winding = std::exchange(unvisited[first], 0);
        if (winding == 0) {
            continue;
        }
        Island& island = islands.emplace_back(Island{first});
        for (std::size_t next = 0; next < 3 * island.size(); ++next) {
            const HalfEdge half = 3 * island[next / 3] + next % 3;
            for (const HalfEdge other : edges.uses(edges.edge_of(half))) {
                if (unvisited[face_of(other)] == winding && uv_at(half, 0) == uv_at(other, 1) &&
                    uv_at(half, 1) == uv_at(other, 0)) {
                    unvisited[face_of(other)] = 0;
                    island.push_back(face_of(other));
                }
            }
        }
    }
    return islands;
}

/// The cells of the probing grid that an island covers, each as often as it does.
std::vector<int> cells_of(const Shape& shape, const Island& island, const UvWindow& window) {
    std::vector<int> cells;
    for (const std::uint32_t face : island) {
        window.rasterise(
            shape.corner_uvs(face), probe_side, probe_side,
            [&](int x, int y, Vec2 /*barycentric*/) { cells.push_back(y * probe_side + x); });
        if (cells.size() > most_pages * square(probe_side)) {
            refuse("an island lies over itself many times");
        }
    }
    std::ranges::sort(cells);
    return cells;
}

}  // namespace

void UvWindow::rasterise(const UvCorners& corners, int width, int height,
                         const std::function<void(int, int, Vec2)>& visit) const {
    // In these coordinates, the centres of texels are whole numbers.
    UvCorners p;
    std::ranges::transform(corners, p.begin(), [&](Vec2 uv) {
        const Vec2 place = place_of(uv);
        return Vec2{place.x * static_cast<float>(width) - 0.5F,
                    place.y * static_cast<float>(height) - 0.5F};
    });
    UvWindow box;
    box.include(p);
    const double whole = uv_turn(p[0], p[1], p[2]);
    for (int y = std::max(static_cast<int>(std::ceil(box.low.y)), 0);
         y <= std::min(static_cast<int>(box.high.y), height - 1) && whole != 0; ++y) {
        for (int x = std::max(static_cast<int>(std::ceil(box.low.x)), 0);
             x <= std::min(static_cast<int>(box.high.x), width - 1); ++x) {
            const Vec2 centre{static_cast<float>(x), static_cast<float>(y)};
            const double second = uv_turn(p[2], p[0], centre) / whole;
            const double third = uv_turn(p[0], p[1], centre) / whole;
            if (second >= 0 && third >= 0 && uv_turn(p[1], p[2], centre) / whole >= 0) {
                visit(x, y, {static_cast<float>(second), static_cast<float>(third)});
            }
        }
    }
}

std::vector<Island> uv_pages(const Shape& shape) {
    if (!shape.has_uvs()) {
        refuse("it has none");
    }
    const std::vector<Island> islands = find_islands(shape);
    UvWindow window;
    for (const Island& island : islands) {
        std::ranges::for_each(island,
                              [&](std::uint32_t face) { window.include(shape.corner_uvs(face)); });
    }

    std::vector<Island> pages;
    std::vector<std::vector<bool>> taken;
    double covered = 0;
    double repeated = 0;
    for (const Island& island : islands) {
        std::vector<int> cells = cells_of(shape, island, window);
        const auto with_repeats = static_cast<double>(cells.size());
        cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
        covered += with_repeats;
        repeated += with_repeats - static_cast<double>(cells.size());

        const auto has_room = [&](const std::vector<bool>& page) {
            const auto clashes = std::ranges::count_if(cells, [&](int cell) { return page[cell]; });
            return static_cast<double>(clashes) <=
                   std::max(tolerated_share * static_cast<double>(cells.size()), 2.0);
        };
        const std::size_t page = std::ranges::find_if(taken, has_room) - taken.begin();
        if (page == most_pages) {
            refuse(fmt::format("more than {} islands share the same UVs", most_pages));
        }
        if (page == pages.size()) {
            pages.emplace_back();
            taken.emplace_back(square(probe_side));
        }
        pages[page].insert(pages[page].end(), island.begin(), island.end());
        std::ranges::for_each(cells, [&](int cell) { taken[page][cell] = true; });
    }
    if (repeated > tolerated_share * covered) {
        refuse(fmt::format("{:.0f}% of its layout lies over itself", 100 * repeated / covered));
    }
    if (covered == 0) {
        refuse("its islands are specks, far apart");
    }
    return pages;
}

}  // namespace pellucid
