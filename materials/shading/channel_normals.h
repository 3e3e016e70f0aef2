#pragma once

#include "materials/shading/transmitting_fake.h"

namespace pellucid {

/// A fake that lights each channel by a normal of its own: one from a map of its own (Ma et al.
/// 2007), or a blend of the sharp normal and a blurred one (Penner and Borshukov 2011).
struct ChannelNormals : TransmittingFake {
    std::optional<float> normal_blur;
    std::optional<Texture> normal_blend;
    std::optional<DataTexture> red_normal_map;
    std::optional<DataTexture> green_normal_map;
    std::optional<DataTexture> blue_normal_map;

    static std::vector<Parameter<ChannelNormals>> shared_parameters();

    void consult(const Node& node, const Workshop& workshop);
    void hand_out(ShaderParts& parts) const;

    struct Normals {
        std::array<Vec3, 3> by_channel;

        [[nodiscard]] Rgb cosines(Vec3 to_light) const {
            return {dot(by_channel[0], to_light), dot(by_channel[1], to_light),
                    dot(by_channel[2], to_light)};
        }
    };
    [[nodiscard]] Normals normals(const ShadingPoint& point) const;

private:
    std::array<std::optional<SurfaceMaps>, 3> own_maps_;
    Footprint blur_;
};

}  // namespace pellucid
