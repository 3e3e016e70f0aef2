#pragma once

#include "core/sampling/sampler.h"
#include "materials/optics/ggx.h"
#include "materials/optics/lobe.h"

namespace pellucid {

/// How a face is rough.
struct Microsurface {
    float alpha = 0;
    /// Light that meets a second facet is lost, as in most renderers (Walter et al. 2007).
    bool is_single_bounce = false;
};

/// The dielectric face of a material.
struct Boundary {
    enum class Kind { fresnel, diffuse };

    float ior = 1;
    float roughness = 0;
    Kind kind = Kind::fresnel;
    bool is_single_bounce = false;

    [[nodiscard]] float alpha() const { return square(roughness); }
    [[nodiscard]] Microsurface microsurface() const { return {alpha(), is_single_bounce}; }
    /// The share of light that gets in from air, at some cosine to the normal.
    [[nodiscard]] float transmittance(float cosine, std::uint32_t trials) const;
    [[nodiscard]] float normal_transmittance() const { return transmittance(1, 1U << 14U); }

    friend bool operator==(const Boundary&, const Boundary&) = default;
};

/// One path's meeting with a dielectric face: it is reflected or transmitted with weight 1.
///
/// A rough face is a Smith microsurface with GGX slopes, on which the path bounces until it gets
/// away (Heitz et al. 2016), so no energy is lost. The bounces are kept, since they also give an
/// unbiased estimate of the response to light from any direction.
class Interaction {
public:
    /// `side` is the viewer's; `eta` is the index beyond the face over the viewer's.
    Interaction(const Side& side, Vec3 to_viewer, float eta, Microsurface surface,
                Sampler& sampler);

    [[nodiscard]] bool is_smooth() const { return bounce_count_ == 0; }
    [[nodiscard]] bool is_transmitted() const { return is_transmitted_; }
    [[nodiscard]] Vec3 direction() const { return direction(is_transmitted_); }

    /// The weight of an outcome, for a caller that follows both or only one. A smooth face offers
    /// both; a rough one gives all to the outcome that it drew, unless it has lost the path.
    [[nodiscard]] float share(bool transmitted) const {
        return transmitted ? transmittance_ : reflectance_;
    }
    [[nodiscard]] bool is_lost() const { return share(is_transmitted_) == 0; }
    [[nodiscard]] Vec3 direction(bool transmitted) const;

    /// Of a rough face. It leaves out the eta^2 by which refraction concentrates radiance.
    [[nodiscard]] Response respond(Vec3 to_light) const;
    /// The two parts of that response.
    [[nodiscard]] float value(Vec3 to_light) const;
    [[nodiscard]] float density(Vec3 to_light) const;
    /// Roughly, the angle in radians over which reflected or transmitted light is spread.
    [[nodiscard]] float spread(bool transmitted) const;

    /// The `value` of a rough face for a light beyond it, with less noise. A walk is best joined to
    /// its goal by a reflection, which is broad, rather than by a refraction, which is sharp. So
    /// this walks from both ends, and counts each sequence of bounces from the better one.
    static float transmission(const Side& side, Vec3 to_viewer, float eta, Microsurface surface,
                              Vec3 to_light, Sampler& sampler);

private:
    /// Vectors are local, with +Z towards the side of the microsurface that the path is on.
    struct Bounce {
        std::array<float, 3> to_viewer;
        float depth;  // Minus the logarithm of the share of the microsurface that lies lower.
        bool is_beyond;
    };
    /// Longer walks are followed, but are far too rare to matter to `respond`.
    static constexpr int most_bounces = 32;

    void walk_microsurface(Sampler& sampler);
    void bounce_once(Sampler& sampler);
    [[nodiscard]] Vec3 meet_facet(Vec3 travel, const std::array<float, 4>& u);
    [[nodiscard]] float single_bounce_value(Vec3 to_light) const;
    [[nodiscard]] float facet_density(Vec3 to_viewer, Vec3 to_light, float eta, bool through) const;
    enum class Terms { all, first_and_reflected, after_refraction, balanced, balanced_but_first };
    [[nodiscard]] float share_of_this_end(int bounce, Vec3 light) const;
    [[nodiscard]] float estimate(Vec3 to_light, Terms terms = Terms::all) const;
    [[nodiscard]] Side side_of(Vec3 direction) const;

    Side side_;
    Vec3 to_viewer_;
    float eta_;
    Ggx ggx_;
    bool is_single_bounce_;
    bool is_transmitted_ = false;
    float reflectance_ = 0;
    float transmittance_ = 0;
    Vec3 departure_;
    int bounce_count_ = 0;
    std::array<Bounce, most_bounces> bounces_;
};

}  // namespace pellucid
