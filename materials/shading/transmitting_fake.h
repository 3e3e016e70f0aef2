#pragma once

#include "materials/shading/scattering_fake.h"

namespace pellucid {

class ThicknessBake;

/// A fake that cannot carry light through a thin part, and that engines pair with a term which
/// does.
struct TransmittingFake : ScatteringFake {
    enum class Transmittance { none, jimenez, burley };
    enum class ThicknessFrom { light, bake };

    Transmittance transmittance = Transmittance::none;
    ThicknessFrom thickness_from = ThicknessFrom::light;
    std::optional<ScalarTexture> thickness;
    ScalarTexture thickness_scale{1.0F};
    Texture transmittance_tint{1.0F};

    static std::vector<Parameter<TransmittingFake>> shared_parameters();

    void consult(const Node& node, const Workshop& workshop);
    void hand_out(ShaderParts& parts) const;

    /// The light that comes through from behind, over pi and without the albedo.
    [[nodiscard]] Rgb transmitted(const ShadingPoint& point, ShadingContext& context) const;

private:
    [[nodiscard]] Rgb share_through(float mm) const;

    std::vector<Gaussian> terms_;
    Rgb burley_d_;
    float inset_ = 0;  // mm
    std::shared_ptr<const ThicknessBake> bake_;
};

}  // namespace pellucid
