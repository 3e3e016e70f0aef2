#include "scenes/displacement.h"

#include <fmt/core.h>

#include "core/textures/catalog.h"

namespace pellucid {
namespace {

class TotalHeight final : public Pattern {
public:
    explicit TotalHeight(std::span<const Displacement> displacements) {
        std::ranges::copy_if(displacements, std::back_inserter(terms_),
                             [](const Displacement& term) { return term.hump.has_value(); });
    }

    [[nodiscard]] Rgb at(const Site& site, const Footprint& blur) const override {
        float total = 0;
        for (const Displacement& term : terms_) {
            total += (term.hump->scalar_at(site, blur) - term.midlevel) *
                     term.height.scalar_at(site, blur);
        }
        return Rgb{total};
    }

    [[nodiscard]] Footprint grain(const Host* host) const override {
        Footprint finest = no_grain;
        for (const Displacement& term : terms_) {
            finest = finer(finest, finer(term.hump->grain(host), term.height.grain(host)));
        }
        return finest;
    }

private:
    std::vector<Displacement> terms_;
};

}  // namespace

NamedTextures Format<NamedTextures>::read(const Node& node, const Range& range) {
    NamedTextures textures;
    for (const std::string& name : node.keys()) {
        textures[name] = Format<DataTexture>::read(node[name], range);
    }
    return textures;
}

std::string Format<NamedTextures>::show(const NamedTextures& /*value*/) { return ""; }

Description<Displacement> Displacement::describe() {
    using S = Displacement;
    return {
        .name = "displacement",
        .summary = "Moves a shape's surface outward by (`hump` - `midlevel`) * `height`.",
        .parameters = {
            parameter("hump", &S::hump, "The pattern, which is published under this name."),
            parameter("height", &S::height, "Of a hump of 1; RenderMan's Km. Negative is inward.")
                .unit("object units"),
            parameter("midlevel", &S::midlevel, "The hump that stays in place."),
            parameter("publish", &S::publish, "More values for the material to read."),
            choice("method", &S::method, {"both", "geometry", "bump"},
                   "`both` moves the surface, and shades finer detail as bump."),
            parameter("edge", &S::edge, "The longest edge after dicing.").positive().unit("mm"),
            parameter("edge_pixels", &S::edge_pixels,
                      "The same, as the camera sees it. Default: 2, unless `edge` is given.")
                .positive(),
            parameter("max_triangles", &S::max_triangles, "Dicing that would make more is refused.")
                .range(1, 2e8),
        }};
}

void Displacement::screen(const Node& node) {
    std::map<std::string, Node> published;
    if (node.has("publish")) {
        for (const std::string& name : node["publish"].keys()) {
            published.emplace(name, node["publish"][name]);
        }
    }
    if (node.has("hump")) {
        published.emplace("hump", node["hump"]);
    }
    for (const auto& [name, texture] : published) {
        std::map<std::string, Node> unread = published;
        for (std::vector<Node> readers{texture}; !readers.empty();) {
            const Node reader = readers.back();
            readers.pop_back();
            std::erase_if(unread, [&](const auto& entry) {
                const bool is_read = reads_message(reader, entry.first);
                if (is_read) {
                    readers.push_back(entry.second);
                }
                return is_read;
            });
        }
        if (!unread.contains(name)) {
            texture.fail(fmt::format(
                "the message {} depends on itself, in a cycle; write a texture out in its place",
                in_quotes(name)));
        }
    }
}

Texture total_height(std::span<const Displacement> displacements) {
    return {std::make_shared<TotalHeight>(displacements), {}};
}

}  // namespace pellucid
