#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/math/rgb.h"

namespace pellucid {

enum class Language { glsl, hlsl };

/// Builds a library of shader functions in either language, from text in GLSL.
class ShaderWriter {
public:
    using Four = std::array<float, 4>;

    /// Of the title, only letters, digits and plain punctuation get into the opening comment.
    ShaderWriter(Language language, std::string title);

    // Each name gets the prefix PELLUCID_, and an array gets a NAME_COUNT too.
    void constant(std::string_view name, float value);
    void constant(std::string_view name, Rgb value);
    void array(std::string_view name, std::span<const float> values);
    void array(std::string_view name, std::span<const Four> values);
    void add(std::string_view glsl);

    [[nodiscard]] const std::string& library() const { return text_; }
    /// A whole pixel shader: the library, then text that defines `pellucid_pixel`, then `main`.
    [[nodiscard]] std::string pass(const std::vector<std::string_view>& pieces) const;

private:
    [[nodiscard]] std::string translated(std::string_view glsl) const;
    void array(std::string_view type, std::string_view name, const std::vector<std::string>& items);

    Language language_;
    std::string text_;
};

}  // namespace pellucid
