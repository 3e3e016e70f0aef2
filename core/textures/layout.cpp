#include "core/textures/layout.h"

namespace pellucid {

PerAxis Format<PerAxis>::read(const Node& node, const Range& range) {
    if (!node.is_list()) {
        return PerAxis(Format<double>::read(node, range));
    }
    const std::vector<double> values = Format<std::vector<double>>::read(node, range);
    if (values.size() != 2 && values.size() != 3) {
        node.fail_expecting("a number, or a list of 2 or 3");
    }
    return PerAxis({values[0], values[1], values.size() == 3 ? values[2] : 1});
}

std::string Format<PerAxis>::show(const PerAxis& value) {
    const auto [x, y, z] = value.values;
    return x == y && y == z ? Format<double>::show(x) : Format<Vec3d>::show(value.values);
}

std::vector<Parameter<Placed>> Placed::shared_parameters() {
    return {
        choice("space", &Placed::space, {"uv", "object", "world"}, "Where it is laid out."),
        parameter("transform", &Placed::transform, "Moves it in that space, as for a shape."),
        parameter("warp", &Placed::warp,
                  "Added to the point that it looks up, in its own periods."),
    };
}

Layout::Layout(const Placed& placed, const PerAxis& frequency)
    : space_(placed.space), to_pattern_(placed.transform.inverse()), warp_(placed.warp) {
    for (std::size_t i = 0; i < to_pattern_.columns.size(); ++i) {
        to_pattern_.columns[i] *= frequency.values[static_cast<int>(i % 3)];
    }
}

Vec3d Layout::point(const Site& site, const Footprint& blur) const {
    const Vec3d in_space = space_ == Space::uv       ? Vec3d{site.uv.x, site.uv.y, 0}
                           : space_ == Space::object ? site.object
                                                     : site.world;
    const Rgb shift = warp_.at(site, blur);
    return to_pattern_.point(in_space) + Vec3d{shift[0], shift[1], shift[2]};
}

Vec3 Layout::width(const Footprint& blur) const {
    const float across = space_ == Space::object ? blur.object : blur.world;
    const Vec3 widths =
        space_ == Space::uv ? Vec3{blur.uv.x, blur.uv.y, 0} : Vec3{across, across, across};
    Vec3 widest;
    for (int axis = 0; axis < 3; ++axis) {
        if (widths[axis] > 0) {
            widest = max(widest, abs(to_float(to_pattern_.column(axis))) * widths[axis]);
        }
    }
    return widest;
}

Footprint Layout::grain(Vec3 steps, const Host* host) const {
    const auto along = [&](std::size_t axis) {
        const Vec3 rate = abs(to_float(to_pattern_.column(axis)));
        return 1 / std::max({rate.x / steps.x, rate.y / steps.y, rate.z / steps.z});
    };
    Footprint own = no_grain;
    if (space_ == Space::uv) {
        own.uv = {along(0), along(1)};
    } else {
        (space_ == Space::object ? own.object : own.world) =
            std::min({along(0), along(1), along(2)});
    }
    return finer(own, warp_.grain(host));
}

}  // namespace pellucid
