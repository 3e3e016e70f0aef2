#include "materials/shading/channel_normals.h"

#include "core/geometry/geometry.h"
#include "core/geometry/triangle.h"
#include "materials/profiles/measures.h"
#include "materials/shading/shader_parts.h"

namespace pellucid {
namespace {

/// What a width in mm is in each space, in the mean over the shapes. An engine too reads one mip
/// level everywhere, however the UVs stretch.
Footprint mean_footprint(const Workshop& workshop, float width) {
    constexpr std::uint32_t most_faces = 4096;
    Footprint total;
    float whole_area = 0;
    for (const std::uint32_t index : workshop.shapes()) {
        const Shape& shape = workshop.geometry().shape(index);
        const std::uint32_t stride = 1 + shape.triangles().size() / most_faces;
        for (std::uint32_t face = 0; face < shape.triangles().size() && !shape.is_cap(face);
             face += stride) {
            const float area =
                length(area_normal(shape.corners(face))) * static_cast<float>(stride);
            const Footprint here = area > 0 ? shape.chart(face).footprint(width) : Footprint{};
            total = {total.uv + here.uv * area, total.object + here.object * area,
                     total.world + here.world * area};
            whole_area += area;
        }
    }
    const float scale = whole_area > 0 ? 1 / whole_area : 0;
    return {total.uv * scale, total.object * scale, total.world * scale};
}

}  // namespace

std::vector<Parameter<ChannelNormals>> ChannelNormals::shared_parameters() {
    using S = ChannelNormals;
    return extending<S, TransmittingFake>({
        parameter("normal_blur", &S::normal_blur,
                  "The width of a texel of the coarse mip level. Default: from the profile.")
            .range(0, 1e6)
            .unit("mm")
            .fitted(),
        parameter("normal_blend", &S::normal_blend,
                  "Each channel's share of the blurred normal. Default: from the profile.")
            .range(0, 1)
            .fitted(),
        parameter("red_normal_map", &S::red_normal_map, "Red's own normals, in place of a blend."),
        parameter("green_normal_map", &S::green_normal_map, "The same for green."),
        parameter("blue_normal_map", &S::blue_normal_map, "The same for blue."),
    });
}

void ChannelNormals::consult(const Node& node, const Workshop& workshop) {
    TransmittingFake::consult(node, workshop);
    // A square of side 2.5 r holds as much within r as the widest channel does: half.
    const float median = max_channel(radii_holding(profile(), 0.5F));
    normal_blur = normal_blur.value_or(2.5F * median);
    blur_ = mean_footprint(workshop, *normal_blur);
    normal_blend = normal_blend.value_or(Texture(min(share_beyond(profile(), median) * 2, 1)));

    const std::array given{red_normal_map, green_normal_map, blue_normal_map};
    for (int channel = 0; channel < 3; ++channel) {
        if (given[channel]) {
            own_maps_[channel].emplace().normal_map = given[channel];
        }
    }
}

void ChannelNormals::hand_out(ShaderParts& parts) const {
    TransmittingFake::hand_out(parts);
    parts.normals = {*normal_blur, normal_blend->average()};
}

ChannelNormals::Normals ChannelNormals::normals(const ShadingPoint& point) const {
    const auto normal_by = [&](const SurfaceMaps& maps, const Footprint& blur) {
        const Vec3 outward = maps.surface(point.shape, point.hit, blur).normal;
        return point.hit.from_outside ? outward : -outward;
    };
    const Vec3 blurred = normal_by(*this, blur_);
    const Rgb blend = normal_blend->at(point.site);
    Normals result;
    for (int channel = 0; channel < 3; ++channel) {
        result.by_channel[channel] =
            own_maps_[channel] ? normal_by(*own_maps_[channel], {})
                               : normalize_or(mix(point.normal, blurred, blend[channel]), blurred);
    }
    return result;
}

}  // namespace pellucid
