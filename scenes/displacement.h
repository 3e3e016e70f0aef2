#pragma once

#include <map>

#include "core/parameters/table.h"
#include "core/texture.h"

namespace pellucid {

using NamedTextures = std::map<std::string, Texture, std::less<>>;

PELLUCID_DECLARE_FORMAT(NamedTextures, "textures by name");

/// A shape's "displacement". A material may bring one too, by `TypeInfo::displacement`.
struct Displacement {
    enum class Method { both, geometry, bump };
    static constexpr double usual_edge_pixels = 2;

    std::optional<ScalarTexture> hump;
    ScalarTexture height{0.1F};
    float midlevel = 0;
    NamedTextures publish;
    Method method = Method::both;
    std::optional<double> edge;
    std::optional<double> edge_pixels;
    int max_triangles = 10'000'000;

    static Description<Displacement> describe();
    /// Fails if what it publishes reads itself, directly or by way of the rest.
    static void screen(const Node& node);
};

/// The sum of the displacements' heights, in object units.
Texture total_height(std::span<const Displacement> displacements);

}  // namespace pellucid
