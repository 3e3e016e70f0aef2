#pragma once

#include <string_view>

// The exported shaders, written once in the part of GLSL that `ShaderWriter` can turn into HLSL. So
// a vector is always built from all of its components, and only a filtered texture is a `table`.
// Each mirrors the fake of its name, and the tests run them against it.

namespace pellucid::shader_text {

extern const std::string_view coat;
extern const std::string_view no_transmittance;
extern const std::string_view jimenez_transmittance;
extern const std::string_view burley_transmittance;
extern const std::string_view wrap;
extern const std::string_view preintegrated;
extern const std::string_view penumbra;
extern const std::string_view screen_light;
extern const std::string_view separable;
extern const std::string_view screen_burley;

// Whole passes, each a `pellucid_pixel` and its inputs.
extern const std::string_view lighting_inputs;
extern const std::string_view wrap_pass;
extern const std::string_view preintegrated_pass;
extern const std::string_view screen_light_pass;
extern const std::string_view screen_inputs;
extern const std::string_view separable_pass;
extern const std::string_view screen_burley_pass;
extern const std::string_view composite_pass;

}  // namespace pellucid::shader_text
