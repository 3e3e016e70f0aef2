#include "materials/profiles/measures.h"
#include "materials/shading/channel_normals.h"
#include "materials/shading/curvature.h"
#include "materials/shading/shader_parts.h"

// After Penner and Borshukov, Pre-Integrated Skin Shading, GPU Pro 2 (2011).

namespace pellucid {
namespace {

/// Whether a profile rises as 1 / r at its centre, and not to a finite peak. The radius that holds
/// a small share of the power then grows in proportion to that share, and not as its square root.
bool is_singular(const Profile& profile) {
    return max_channel(radii_holding(profile, 0.01F) / radii_holding(profile, 0.001F)) > 6;
}

struct Preintegrated : ChannelNormals {
    enum class CurvatureFrom { mesh, screen };

    CurvatureTable::Domain integral = CurvatureTable::Domain::sphere;
    CurvatureFrom curvature_from = CurvatureFrom::mesh;
    std::optional<ScalarTexture> curvature;
    ScalarTexture curvature_scale{1.0F};
    bool penumbra_table = true;
    float penumbra_share = 0;

    std::shared_ptr<const CurvatureTable> falloff;
    std::shared_ptr<const PenumbraTable> penumbra;
    std::shared_ptr<const VertexValues> vertex_curvature;
    Camera camera;

    static Description<Preintegrated> describe() {
        using S = Preintegrated;
        return {
            .name = "preintegrated",
            .summary = "Looks up how a ball of the same curvature would scatter the light.",
            .blind_spot =
                "Takes every point for part of a ball, so it fails where curvature changes within "
                "the reach of the light, and in hollows.",
            .parameters = {
                choice("integral", &S::integral, {"sphere", "ring", "marginal_ring"},
                       "What the table sums over. Penner's is a `ring`, which bleeds a third as "
                       "far; `marginal_ring` is the ring with 1-D Gaussians."),
                choice("curvature_from", &S::curvature_from, {"mesh", "screen"},
                       "Baked at the vertices, or from screen derivatives, which show the facets."),
                parameter("curvature", &S::curvature, "A map of your own, in place of those.")
                    .range(0)
                    .unit("1/mm"),
                parameter("curvature_scale", &S::curvature_scale, "Multiplies the curvature.")
                    .range(0, 100),
                parameter("penumbra_table", &S::penumbra_table,
                          "With a `shadow_width`, turns the filter's penumbra into scattering."),
                parameter("penumbra_share", &S::penumbra_share,
                          "The share of that width which stays a plain penumbra.")
                    .range(0, 1),
            }};
    }

    void prepare(const Node& node, const Workshop& workshop) {
        if (integral == CurvatureTable::Domain::ring && is_singular(profile())) {
            node["integral"].fail(
                R"(a ring's integral diverges for a profile that peaks as 1 / r; use "sphere", or )"
                R"(a "profile" such as "gaussians" or "deon_skin")");
        }
        falloff = std::make_shared<CurvatureTable>(profile(), integral);
        if (shadow_width > 0 && penumbra_table) {
            penumbra = std::make_shared<PenumbraTable>(profile(), penumbra_share);
        }
        if (!curvature && curvature_from == CurvatureFrom::mesh) {
            vertex_curvature = std::make_shared<VertexValues>(
                mesh_curvature(workshop.geometry(), workshop.shapes()));
        }
        // On any ball, light that bleeds some way past the terminator cuts a chord twice as long.
        // The bias starts to fade at half its length.
        shadow_bias = shadow_bias.value_or(4 * max_channel(radii_holding(profile(), 0.98F)));
    }

    void hand_out(ShaderParts& parts) const {
        ChannelNormals::hand_out(parts);
        // An engine filters its shadows, whether or not this scene does.
        parts.tables = {
            falloff,
            penumbra_table ? std::make_shared<PenumbraTable>(profile(), penumbra_share) : nullptr,
            curvature_scale.scalar_average()};
    }

    void bake(const Bakery& bakery) { camera = bakery.camera(); }

    [[nodiscard]] float curvature_at(const ShadingPoint& point) const {
        if (curvature) {
            return curvature->scalar_at(point.site);
        }
        return vertex_curvature ? vertex_curvature->at(point) : screen_curvature(point, camera);
    }

    [[nodiscard]] Rgb shadow(const ShadingPoint& point, ShadingContext& context,
                             const LightSample& light) const {
        if (!penumbra) {
            return Rgb{context.shadow(light)};
        }
        // A slanted light draws the penumbra out.
        const float slant = std::max(dot(point.smooth_normal, light.to_light), 0.25F);
        return penumbra->at(context.filtered_shadow(light), shadow_width / slant);
    }

    [[nodiscard]] Rgb shade(const ShadingPoint& point, ShadingContext& context) const {
        const Normals diffuse = normals(point);
        const float bend = curvature_at(point) * curvature_scale.scalar_at(point.site);
        Rgb gathered;
        for (const LightSample& light : context.lights(point.position)) {
            if (const Rgb lobe = falloff->at(diffuse.cosines(light.to_light), bend);
                !is_black(lobe)) {
                gathered += lobe * light.irradiance * shadow(point, context, light);
            }
        }
        return point.albedo * (gathered / pi + transmitted(point, context));
    }
};

const FakeRegistration<Preintegrated> registration;

}  // namespace
}  // namespace pellucid
