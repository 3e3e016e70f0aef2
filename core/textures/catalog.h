#pragma once

#include "core/io/image_file.h"
#include "core/parameters/catalog.h"
#include "core/texture.h"

namespace pellucid {

using PatternPointer = std::shared_ptr<const Pattern>;

/// The context is how the texture's use would have an 8- or 16-bit image read.
using TextureCatalog = Catalog<PatternPointer, Encoding>;

void add_image_texture(TextureCatalog& catalog);
void add_noise_textures(TextureCatalog& catalog);
void add_cells_texture(TextureCatalog& catalog);
void add_regular_textures(TextureCatalog& catalog);
void add_operator_textures(TextureCatalog& catalog);

/// A texture inside another, which is a colour if and only if that one is.
struct Operand {
    Rgb constant{};
    std::optional<Node> pattern{};

    [[nodiscard]] Texture build(Encoding by_use) const;
};

PELLUCID_DECLARE_FORMAT(Operand, "numbers or texture");

/// Whether a texture is or holds a `message` of this name.
bool reads_message(const Node& texture, const std::string& name);

}  // namespace pellucid
