#include "materials/fake.h"

#include <fmt/core.h>

#include "materials/media/albedo.h"
#include "materials/shading/coat.h"

namespace pellucid {

std::vector<Parameter<Fake>> Fake::shared_parameters() {
    return extending<Fake, Subsurface>({
        parameter("albedo", &Fake::albedo, "Diffuse colour under the coat. Default: the medium's.")
            .range(0, 1)
            .fitted(),
        parameter("albedo_scale", &Fake::albedo_scale, "Multiplies it, up to 1.")
            .range(0, 16)
            .fitted(),
        parameter("shadow_bias", &Fake::shadow_bias,
                  "How much of its own body a light past the terminator may shine through. It "
                  "fades over the second half. Default: as much as the fake needs.")
            .range(0)
            .unit("mm"),
        parameter("shadow_width", &Fake::shadow_width,
                  "Filters shadows as an engine does, over a disc of this diameter.")
            .range(0, 1e6)
            .unit("mm"),
        choice("coat", &Fake::coat, {"reference", "kelemen"},
               "The same face as the truth has, or Kelemen and Szirmay-Kalos's highlight."),
        parameter("coat_strength", &Fake::coat_strength,
                  "Scales that highlight. Default: 1. Faces measure about 0.18.")
            .range(0, 16),
        parameter("coat_slope", &Fake::coat_slope,
                  "Its Beckmann m. Default: `roughness` squared, or 0.3 if that is 0.")
            .range(0, 1),
    });
}

void Fake::consult(const Node& node, const Workshop& /*workshop*/) {
    if (coat != Coat::kelemen) {
        refuse_unused(node, {"coat_strength", "coat_slope"}, R"("coat" is not "kelemen")");
    }
    if (!albedo) {
        albedo = albedo_of(*filling(node), boundary(), StackSolver::fine);
    }
    albedo = albedo->scaled(albedo_scale, 1);
}

Material Fake::material(std::shared_ptr<const FakeShader> shader) const {
    Material result{boundary(), *this, *albedo, {}};
    std::optional<Kelemen> kelemen;
    if (coat == Coat::kelemen) {
        kelemen = {coat_strength.value_or(ScalarTexture(1.0F)), coat_slope};
    }
    result.interior = Faked{std::move(shader), shadow_bias.value_or(0), shadow_width,
                            std::make_shared<FakeCoat>(result, kelemen)};
    if (kelemen) {  // The path tracer then meets no face.
        result.boundary = {};
        result.maps.ior.reset();
    }
    return result;
}

void refuse_unused(const Node& node, std::initializer_list<const char*> keys,
                   std::string_view because) {
    for (const char* key : keys) {
        if (node.has(key)) {
            node[key].fail(fmt::format("this has no effect, as {}; remove it", because));
        }
    }
}

}  // namespace pellucid
