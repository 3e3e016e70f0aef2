#pragma once

#include <map>

#include "core/geometry/transform.h"
#include "core/texture.h"

namespace pellucid {

/// What a shape has to tell the textures and materials that lie on it.
struct Host {
    Transform to_world{};
    BoundsD bounds{};  // In object space, before displacement. The shape fills it in.
    /// What its displacement publishes, by name.
    std::map<std::string, Texture, std::less<>> messages{};
    /// Its displacement's height in object units, if that is to tilt the normal.
    std::optional<Texture> bump{};

    /// Where a site was when its displacement looked at it.
    [[nodiscard]] Site undisplaced(const Site& site) const {
        return {site.uv, site.object, to_world.point(site.object), site.host};
    }
};

/// The texture that a shape publishes under a name, or null. `host` may be null.
const Texture* published(const Host* host, std::string_view name);

/// Its value at a site, if there is one.
std::optional<Rgb> message_at(const Site& site, std::string_view name, const Footprint& blur = {});

}  // namespace pellucid
