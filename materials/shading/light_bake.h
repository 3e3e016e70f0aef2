#pragma once

#include "core/geometry/uv_atlas.h"
#include "materials/shading/context.h"

namespace pellucid {

/// Draws a shading into a page, with one sample a texel and more in the penumbras.
Image bake_page(const UvAtlas::Page& page, const Bakery& bakery, const Shading& shading);

/// The same with one sample for each two by two texels, for what will be widely blurred.
Image bake_page_coarsely(const UvAtlas::Page& page, const Bakery& bakery, const Shading& shading);

}  // namespace pellucid
