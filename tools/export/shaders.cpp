#include "tools/export/shaders.h"

#include <fmt/core.h>

#include "materials/shading/coat.h"
#include "tools/export/shader_text.h"

namespace pellucid {
namespace {

namespace text = shader_text;

ShaderWriter::Four four(Rgb color, float last) { return {color[0], color[1], color[2], last}; }

class ShaderExport {
public:
    ShaderExport(Language language, const std::string& title)
        : language_(language), writer_(language, title) {}

    /// What every model has.
    void add_surface(const Original& original, const ShaderParts& parts) {
        constexpr int entries = 33;
        constexpr int side = 8;  // Of a grid of UVs, in case the face varies.
        std::vector<float> coat(entries);
        for (int i = 0; i < entries * side * side; ++i) {
            const auto centre = [](int cell) {
                return (static_cast<float>(cell % side) + 0.5F) / side;
            };
            const Site site{{centre(i / entries), centre(i / entries / side)}};
            const float cosine = square(static_cast<float>(i % entries) / (entries - 1));
            coat[i % entries] += original.fake()->coat->transmittance(site, cosine) / (side * side);
        }
        const Rgb albedo = original.material().albedo.average();
        package_.fields["albedo"] = rounded(albedo);
        writer_.constant("ALBEDO", albedo);
        writer_.array("COAT", coat);
        writer_.add(text::coat);
        if (parts.transmittance) {
            add_transmittance(*parts.transmittance);
        } else {
            writer_.add(text::no_transmittance);
        }
    }

    void add_model(const Original& original, const ShaderParts& parts) {
        const Faked& fake = *original.fake();
        Package::Json fields{{"shadow_bias", rounded(fake.shadow_bias)},
                             {"shadow_width", rounded(fake.shadow_width)}};
        writer_.add("\n");
        if (parts.wrap) {
            add_wrap(*parts.wrap);
        } else if (parts.tables) {
            add_tables(*parts.tables, *parts.normals);
        } else {
            writer_.constant("ALBEDO_SPLIT", fake.screen_pass->albedo_before);
            writer_.add(text::screen_light);
            writer_.add("\n");
            passes_.push_back({"light",
                               "Writes the light that is to be blurred",
                               {text::lighting_inputs, text::screen_light_pass}});
            parts.kernel ? add_kernel(*parts.kernel, fields) : add_disc(*parts.disc, fields);
            passes_.push_back({"composite", "Finishes the blurred light", {text::composite_pass}});
        }
        package_.fields[original.type()] = fields;
    }

    Package finish() && {
        const bool is_glsl = language_ == Language::glsl;
        package_.version = is_glsl ? "GLSL ES 3.00 (WebGL 2)" : "HLSL, shader model 4 or later";
        package_.units = "lengths in mm, curvature in 1/mm";
        package_.color_encoding = "linear Rec. 709 floats; tables are signed floats, and not sRGB";
        package_.files.push_back({is_glsl ? "pellucid.glsl" : "pellucid.hlsl",
                                  "The constants and functions, to include", writer_.library()});
        for (const auto& [name, meaning, pieces] : passes_) {
            package_.files.push_back(
                {name + (is_glsl ? ".frag" : ".ps.hlsl"), meaning, writer_.pass(pieces)});
        }
        package_.notes.emplace_back(
            "The highlight, shadow maps, and light from the sky and from other surfaces are the "
            "engine's. A body must not shadow itself within shadow_bias.");
        return std::move(package_);
    }

private:
    struct Pass {
        std::string name;
        std::string meaning;
        std::vector<std::string_view> pieces;
    };

    void add_transmittance(const ShaderParts::Transmittance& through) {
        writer_.add("\n");
        writer_.constant("THICKNESS_SCALE", through.thickness_scale);
        writer_.constant("PAST_TERMINATOR", through.past_terminator);
        writer_.constant("TRANSMITTANCE_TINT", through.tint);
        if (through.gaussians.empty()) {
            writer_.constant("TRANSMITTANCE_D", through.d);
            writer_.add(text::burley_transmittance);
            return;
        }
        std::vector<ShaderWriter::Four> terms(through.gaussians.size());
        std::ranges::transform(through.gaussians, terms.begin(), [](const Gaussian& term) {
            return four(term.weight, term.variance);
        });
        writer_.array("GAUSSIANS", terms);
        writer_.add(text::jimenez_transmittance);
    }

    void add_wrap(const ShaderParts::Wrap& wrap) {
        writer_.constant("WRAP", wrap.wrap);
        writer_.constant("BAND", wrap.band);
        writer_.constant("TINT", wrap.tint);
        writer_.constant("GAIN", wrap.gain);
        writer_.add(text::wrap);
        passes_.push_back(
            {"wrap", "Shades by one light", {text::lighting_inputs, text::wrap_pass}});
    }

    /// As an EXR, and as floats that go straight to the GPU.
    void add_table(const std::string& name, const std::string& meaning, const Image& table) {
        package_.add_exr(name + ".exr", meaning, table);
        std::string bytes;
        for (const Rgb entry : table.pixels) {
            const ShaderWriter::Four texel = four(entry, 1);
            bytes.append(reinterpret_cast<const char*>(texel.data()), sizeof texel);
        }
        package_.files.push_back(
            {name + ".bin",
             fmt::format("The same as {} x {} RGBA texels of little-endian 32-bit floats",
                         table.width, table.height),
             bytes});
    }

    void add_tables(const ShaderParts::Tables& tables, const ShaderParts::Normals& normals) {
        const Image& falloff = tables.falloff->entries();
        writer_.constant("NORMAL_BLUR", normals.blur);
        writer_.constant("NORMAL_BLEND", normals.blend);
        writer_.constant("CURVATURE_SCALE", tables.curvature_scale);
        writer_.constant("TABLE_WIDTH", tables.falloff->width());
        writer_.add(fmt::format("const vec2 PELLUCID_TABLE_SIZE = vec2({}.0, {}.0);\n",
                                falloff.width, falloff.height));
        writer_.add(text::preintegrated);
        add_table("falloff",
                  "What is added to the clamped cosine; pellucid_preintegrated decodes it",
                  falloff);
        if (tables.penumbra) {
            writer_.add("\n#define PELLUCID_HAS_PENUMBRA");
            writer_.add(text::penumbra);
            add_table("penumbra", "The light in a filtered shadow; pellucid_penumbra decodes it",
                      tables.penumbra->entries());
        }
        passes_.push_back({"preintegrated",
                           "Shades by one light",
                           {text::lighting_inputs, text::preintegrated_pass}});
    }

    void add_kernel(const ShaderParts::Kernel& kernel, Package::Json& fields) {
        std::vector<ShaderWriter::Four> taps;
        for (const auto& [offset, weight] : kernel.taps) {
            taps.push_back(four(weight, offset));
            fields["taps"].push_back({{"offset", rounded(offset)}, {"weight", rounded(weight)}});
        }
        writer_.constant("PER_DEPTH_LIMIT", kernel.depth_limit ? 1 / *kernel.depth_limit : 0);
        writer_.array("TAPS", taps);
        writer_.add(text::separable);
        passes_.push_back({"separable",
                           "Blurs along one axis; run it twice",
                           {text::screen_inputs, text::separable_pass}});
    }

    void add_disc(const ShaderParts::Disc& disc, Package::Json& fields) {
        std::vector<ShaderWriter::Four> entries(disc.samples.size());
        std::ranges::transform(disc.samples, entries.begin(), [](const DiscSample& sample) {
            return ShaderWriter::Four{sample.offset.x, sample.offset.y, sample.radius, sample.area};
        });
        fields["d"] = rounded(disc.d);
        writer_.constant("D", disc.d);
        writer_.array("DISC", entries);
        writer_.add(text::screen_burley);
        passes_.push_back({"screen_burley",
                           "Blurs over a disc",
                           {text::screen_inputs, text::screen_burley_pass}});
    }

    Language language_;
    ShaderWriter writer_;
    Package package_;
    std::vector<Pass> passes_;
};

}  // namespace

Package shader_package(const Original& original, Language language, const std::string& title) {
    const ShaderParts own = original.parts();
    const bool has_shader = own.wrap || own.tables || own.kernel || own.disc;
    const std::vector<Original> models =
        has_shader ? std::vector{original}
                   : std::vector{original.as_fake("preintegrated"), original.as_fake("separable")};

    ShaderExport shaders(language, title);
    for (const Original& model : models) {
        const ShaderParts parts = model.parts();
        if (&model == &models.front()) {
            shaders.add_surface(model, parts);
        }
        shaders.add_model(model, parts);
    }
    Package package = std::move(shaders).finish();
    if (!has_shader) {
        package.notes.push_back(fmt::format(
            R"({} has no shader here. These are the default "preintegrated" and "separable" of its )"
            "colour and profile; `compare` says how far they are from it, and `fit` tunes them.",
            in_quotes(original.type())));
    }
    return package;
}

}  // namespace pellucid
