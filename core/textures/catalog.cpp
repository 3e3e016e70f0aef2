#include "core/textures/catalog.h"

#include "core/io/file.h"

namespace pellucid {
namespace {

const TextureCatalog& catalog() {
    static const TextureCatalog all = [] {
        TextureCatalog types("texture type");
        add_image_texture(types);
        add_noise_textures(types);
        add_cells_texture(types);
        add_regular_textures(types);
        add_operator_textures(types);
        return types;
    }();
    return all;
}

Operand read_operand(const Node& node, const Range& range) {
    if (node.is_text()) {
        node.fail_expecting(R"(numbers, or a texture such as {"type": "image", "file": "a.png"})");
    }
    return node.is_object() ? Operand{.pattern = node} : Operand{Format<Rgb>::read(node, range)};
}

template <class Kind>
Kind build_texture(const Operand& given, const Range& range, Encoding encoding) {
    return given.pattern ? Kind(catalog().read(*given.pattern)(encoding), range)
                         : Kind(given.constant);
}

template <class Kind>
Kind read_texture(const Node& node, const Range& range, Encoding encoding) {
    return build_texture<Kind>(read_operand(node, range), range, encoding);
}

/// Whether a value is or holds an object that passes a test.
template <class Test>
bool holds(const Node& value, Test test) {
    std::vector<Node> left{value};
    while (!left.empty()) {
        const Node node = left.back();
        left.pop_back();
        if (node.is_list()) {
            std::ranges::copy(node.items(), std::back_inserter(left));
        } else if (node.is_object()) {
            if (test(node)) {
                return true;
            }
            for (const std::string& key : node.keys()) {
                left.push_back(node[key]);
            }
        }
    }
    return false;
}

/// Names are read in any letter case.
bool has_name(const Node& object, const char* key, std::string_view name) {
    return object.has(key) && object[key].is_text() && lower_case(object[key].text()) == name;
}

}  // namespace

Texture Operand::build(Encoding by_use) const { return build_texture<Texture>(*this, {}, by_use); }

Operand Format<Operand>::read(const Node& node, const Range& range) {
    return read_operand(node, range);
}
std::string Format<Operand>::show(const Operand& value) {
    return Format<Rgb>::show(value.constant);
}

Texture Format<Texture>::read(const Node& node, const Range& range) {
    return read_texture<Texture>(node, range, Encoding::srgb);
}
std::string Format<Texture>::show(const Texture& value) {
    return Format<Rgb>::show(value.average());
}

DataTexture Format<DataTexture>::read(const Node& node, const Range& range) {
    return read_texture<DataTexture>(node, range, Encoding::linear);
}
std::string Format<DataTexture>::show(const DataTexture& value) {
    return Format<Texture>::show(value);
}

ScalarTexture Format<ScalarTexture>::read(const Node& node, const Range& range) {
    if (node.is_list()) {
        node.fail_expecting("one number, or a texture");
    }
    return read_texture<ScalarTexture>(node, range, Encoding::linear);
}
std::string Format<ScalarTexture>::show(const ScalarTexture& value) {
    return Format<float>::show(value.scalar_average());
}

const std::vector<TypeInfo>& texture_types() { return catalog().types(); }

bool has_texture(const Node& value) {
    return holds(value, [](const Node& object) {
        return std::ranges::any_of(texture_types(), [&](const TypeInfo& type) {
            return has_name(object, "type", type.name);
        });
    });
}

bool reads_message(const Node& texture, const std::string& name) {
    return holds(texture, [&](const Node& object) {
        return has_name(object, "type", "message") &&
               (object.has("name") ? object["name"].text() : "hump") == name;
    });
}

// Reading has written the default spaces in.
bool has_uv_texture(const Node& value) {
    return holds(value, [](const Node& object) { return has_name(object, "space", "uv"); });
}

}  // namespace pellucid
