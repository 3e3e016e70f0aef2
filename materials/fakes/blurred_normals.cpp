#include "materials/shading/channel_normals.h"

// After Ma et al., Rapid Acquisition of Specular and Diffuse Normal Maps (2007), and Penner and
// Borshukov, GPU Pro 2 (2011).

namespace pellucid {
namespace {

struct BlurredNormals : ChannelNormals {
    static Description<BlurredNormals> describe() {
        return {.name = "blurred_normals",
                .summary = "Lights each channel by its own normal, and red by the smoothest.",
                .blind_spot =
                    "Softens only the detail in a normal or bump map. Shadows and the mesh's own "
                    "terminator stay as hard as Lambert's."};
    }

    [[nodiscard]] Rgb shade(const ShadingPoint& point, ShadingContext& context) const {
        const Normals diffuse = normals(point);
        Rgb gathered;
        for (const LightSample& light : context.lights(point.position)) {
            if (const Rgb lobe = max(diffuse.cosines(light.to_light), 0); !is_black(lobe)) {
                gathered += lobe * light.irradiance * context.shadow(light);
            }
        }
        return point.albedo * (gathered / pi + transmitted(point, context));
    }
};

const FakeRegistration<BlurredNormals> registration;

}  // namespace
}  // namespace pellucid
