#include "tools/export/shader_writer.h"

#include <fmt/format.h>

namespace pellucid {
namespace {

constexpr std::string_view glsl_textures = R"(
vec4 pellucid_texel(highp sampler2D image, ivec2 at) { return texelFetch(image, at, 0); }
vec3 pellucid_look_up(highp sampler2D table, vec2 at) { return textureLod(table, at, 0.0).rgb; }
)";

constexpr std::string_view hlsl_textures = R"(
float4 pellucid_texel(Texture2D image, int2 at) { return image.Load(int3(at, 0)); }
float3 pellucid_look_up(Texture2D table, SamplerState bilinear, float2 at) {
    return table.SampleLevel(bilinear, at, 0.0).rgb;
}
)";

constexpr std::string_view glsl_pass = R"(#version 300 es
precision highp float;
precision highp int;

{}{}
out vec4 result;
void main() {{ result = pellucid_pixel(ivec2(gl_FragCoord.xy)); }}
)";

constexpr std::string_view hlsl_pass = R"({}
SamplerState bilinear;
{}
float4 main(float4 position : SV_Position) : SV_Target {{ return pellucid_pixel(int2(position.xy)); }}
)";

/// In order. A table's sampler follows it wherever it is passed.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> to_hlsl{{
    {"table, ", "table, bilinear, "},
    {"sampler2D table, ", "sampler2D table, SamplerState "},
    {"uniform highp sampler2D", "Texture2D"},
    {"highp sampler2D", "Texture2D"},
    {"ivec2", "int2"},
    {"vec2", "float2"},
    {"vec3", "float3"},
    {"vec4", "float4"},
    {"mix(", "lerp("},
    {"const ", "static const "},
}};

/// Always with a point or an exponent, since GLSL ES does not convert whole numbers.
std::string literal(float value) {
    const std::string text = fmt::format("{}", value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace

ShaderWriter::ShaderWriter(Language language, std::string title) : language_(language) {
    std::ranges::replace_if(
        title,
        [](unsigned char c) {
            return std::isalnum(c) == 0 &&
                   std::string_view(" .,:-").find(c) == std::string_view::npos;
        },
        '_');
    text_ = fmt::format("// {}\n// Lengths are in mm. Colours and light are linear Rec. 709.\n{}\n",
                        title, language == Language::glsl ? glsl_textures : hlsl_textures);
    constant("PI", pi);
}

std::string ShaderWriter::translated(std::string_view glsl) const {
    std::string text(glsl);
    if (language_ == Language::hlsl) {
        for (const auto& [from, to] : to_hlsl) {
            for (auto at = text.find(from); at != std::string::npos;
                 at = text.find(from, at + to.size())) {
                text.replace(at, from.size(), to);
            }
        }
    }
    return text;
}

void ShaderWriter::add(std::string_view glsl) { text_ += translated(glsl); }

void ShaderWriter::constant(std::string_view name, float value) {
    add(fmt::format("const float PELLUCID_{} = {};\n", name, literal(value)));
}

void ShaderWriter::constant(std::string_view name, Rgb value) {
    add(fmt::format("const vec3 PELLUCID_{} = vec3({}, {}, {});\n", name, literal(value[0]),
                    literal(value[1]), literal(value[2])));
}

void ShaderWriter::array(std::string_view name, std::span<const float> values) {
    std::vector<std::string> items(values.size());
    std::ranges::transform(values, items.begin(), literal);
    array("float", name, items);
}

void ShaderWriter::array(std::string_view name, std::span<const Four> values) {
    std::vector<std::string> items(values.size());
    std::ranges::transform(values, items.begin(), [](const Four& v) {
        return fmt::format("vec4({}, {}, {}, {})", literal(v[0]), literal(v[1]), literal(v[2]),
                           literal(v[3]));
    });
    array("vec4", name, items);
}

void ShaderWriter::array(std::string_view type, std::string_view name,
                         const std::vector<std::string>& items) {
    const std::size_t per_line = type == "float" ? 8 : 1;
    std::string list;
    for (std::size_t i = 0; i < items.size(); ++i) {
        list +=
            fmt::format("{}{}{}", i == 0 ? "" : ",", i % per_line == 0 ? "\n    " : " ", items[i]);
    }
    add(fmt::format(
        "const int PELLUCID_{0}_COUNT = {1};\nconst {2} PELLUCID_{0}[{1}] = {3};\n", name,
        items.size(), type,
        language_ == Language::glsl ? fmt::format("{}[]({})", type, list) : "{" + list + "}"));
}

std::string ShaderWriter::pass(const std::vector<std::string_view>& pieces) const {
    const std::string body = translated(fmt::format("{}", fmt::join(pieces, "")));
    return language_ == Language::glsl ? fmt::format(glsl_pass, text_, body)
                                       : fmt::format(hlsl_pass, text_, body);
}

}  // namespace pellucid
