#include "materials/shading/thickness_bake.h"

#include <tbb/parallel_for.h>

#include "core/interruption.h"
#include "materials/optics/side.h"

namespace pellucid {
namespace {

using Chord = ThicknessBake::Chord;

constexpr std::uint32_t rays_per_texel = 16;  // The map is then smoothed.
constexpr std::uint32_t rays_per_vertex = 64;

std::vector<float> bake_at(const Geometry& geometry, const std::vector<Hit>& places,
                           std::uint32_t rays, float reach, const ThicknessBake::Summary& summary) {
    std::vector<float> values(places.size());
    tbb::parallel_for(std::size_t{0}, places.size(), [&](std::size_t index) {
        heed_interruption();
        const SurfacePoint point = geometry.surface(places[index]);
        const Side inside{-point.face_normal, -point.normal};
        std::array<Chord, rays_per_vertex> chords{};
        for (std::uint32_t i = 0; i < rays; ++i) {
            const Vec2 u = Sampler(index, i).draw2();
            const std::optional<Hit> hit =
                geometry.bvh().intersect(point.leave(inside.sample_diffuse(u), reach));
            chords[i] = {hit ? hit->distance : infinity, std::sqrt(1 - u.x)};
        }
        values[index] = summary(std::span(chords).first(rays));
    });
    return values;
}

/// Each vertex, as a corner of one of its faces.
std::vector<Hit> vertices_of(const Shape& shape, std::uint32_t index) {
    std::vector<Hit> places(shape.positions().size(), {0, index, 0, {}, true});
    for (auto face = static_cast<std::uint32_t>(shape.triangles().size()); face-- > 0;) {
        const auto [a, b, c] = shape.triangles()[face];
        places[a] = {0, index, face, {0, 0}, true};
        places[b] = {0, index, face, {1, 0}, true};
        places[c] = {0, index, face, {0, 1}, true};
    }
    return places;
}

}  // namespace

Grid<float> smoothed(const Grid<float>& map) {
    Grid<float> result(map.width, map.height);
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            for (int i = 0; i < 9; ++i) {
                result.at(x, y) += map.at(std::clamp(x + i % 3 - 1, 0, map.width - 1),
                                          std::clamp(y + i / 3 - 1, 0, map.height - 1)) /
                                   9;
            }
        }
    }
    return result;
}

float median_depth(std::span<ThicknessBake::Chord> chords, float reach) {
    const auto depth = [reach](ThicknessBake::Chord chord) {
        return std::min(chord.length * chord.cosine, reach);
    };
    const auto middle = chords.begin() + std::ssize(chords) / 2;
    std::ranges::nth_element(chords, middle, {}, depth);
    return depth(*middle);
}

std::vector<float> thickness_at(const Geometry& geometry, const std::vector<Hit>& places,
                                float reach) {
    return bake_at(geometry, places, rays_per_texel, reach,
                   [reach](std::span<Chord> chords) { return median_depth(chords, reach); });
}

ThicknessBake::ThicknessBake(const Workshop& workshop, float reach, const Summary& summary,
                             int side) {
    const Geometry& geometry = workshop.geometry();
    const std::vector<std::uint32_t> shapes = workshop.shapes();
    try {
        atlas_.emplace(geometry, shapes, side, side);
    } catch (const InputError&) {
        vertices_.by_shape.resize(geometry.shapes().size());
        for (const std::uint32_t shape : shapes) {
            vertices_.by_shape[shape] = bake_at(geometry, vertices_of(geometry.shape(shape), shape),
                                                rays_per_vertex, reach, summary);
        }
        return;
    }
    for (const UvAtlas::Page& page : atlas_->pages()) {
        maps_.push_back(
            smoothed(page.draw(bake_at(geometry, page.texels, rays_per_texel, reach, summary))));
    }
}

}  // namespace pellucid
