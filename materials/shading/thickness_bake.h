#pragma once

#include "core/geometry/uv_atlas.h"
#include "materials/material.h"
#include "materials/shading/vertex_values.h"

namespace pellucid {

/// How thick a material's shapes are from place to place, baked by casting rays inward as ambient
/// occlusion casts them outward. It goes to a UV map, or to the vertices if there are no usable
/// UVs.
class ThicknessBake {
public:
    /// One of those rays. It is infinitely long if it gets no further than the bake's reach.
    struct Chord {
        float length;  // mm
        float cosine;  // To the inward normal.
    };
    /// Makes one number of a place's chords, which it may reorder.
    using Summary = std::function<float(std::span<Chord>)>;

    static constexpr int usual_side = 384;

    /// The map has about `side` squared texels.
    ThicknessBake(const Workshop& workshop, float reach, const Summary& summary,
                  int side = usual_side);

    [[nodiscard]] float at(const ShadingPoint& point) const {
        return atlas_ ? atlas_->look_up(maps_, point.hit, point.site.uv) : vertices_.at(point);
    }

private:
    std::optional<UvAtlas> atlas_;
    std::vector<Grid<float>> maps_;
    VertexValues vertices_;
};

/// Each chord, taken along the normal, is exactly a slab's thickness. The median is not thrown by
/// the few that run the length of the body.
float median_depth(std::span<ThicknessBake::Chord> chords, float reach);

/// That depth at some places, in mm.
std::vector<float> thickness_at(const Geometry& geometry, const std::vector<Hit>& places,
                                float reach);

/// The mean of each three by three texels, which a map of those needs.
Grid<float> smoothed(const Grid<float>& map);

}  // namespace pellucid
