#include "materials/media/medium_settings.h"

#include <fmt/core.h>

#include "materials/media/layered_filling.h"
#include "materials/media/medium_forms.h"

namespace pellucid {
namespace {

std::vector<MediumEntry> read_entries(const Node& node) {
    const std::vector<Node> items = node.is_list() ? node.items() : std::vector{node};
    if (items.empty()) {
        node.fail("the list is empty; give the media from the top down");
    }
    std::vector<MediumEntry> entries;
    int layer_count = 0;
    for (const Node& item : items) {
        const MediumEntry& entry = entries.emplace_back(read_medium_entry(item));
        const bool is_last = entries.size() == items.size();
        if (is_last && entry.thickness) {
            item["thickness"].fail(
                R"(the last medium fills the rest of the body; remove its "thickness", )"
                "or list another medium after it");
        }
        if (!is_last && !entry.thickness) {
            item.fail(R"(every medium but the last needs a "thickness" in mm, )"
                      R"(as in {"preset": "skin1", "thickness": 1})");
        }
        layer_count += entry.layer_count;
    }
    if (layer_count > Layers::capacity) {
        node.fail(fmt::format("there are {} layers, and the limit is {}; skin counts as two",
                              layer_count, Layers::capacity));
    }
    return entries;
}

}  // namespace

MediumSettings Format<MediumSettings>::read(const Node& node, const Range& /*range*/) {
    if (node.is_object() && node.keys().empty()) {
        node.fail_expecting(
            R"(a preset such as "marble", or "sigma_s" and "sigma_a", or "color" and "radius")");
    }
    const std::vector<MediumEntry> entries = read_entries(node);
    if (entries.size() == 1) {
        return entries.front().settings;
    }
    return {entries.front().settings.ior, [entries](const Boundary& boundary) {
                std::vector<LayerSource> strata;
                strata.reserve(entries.size());
                for (const MediumEntry& entry : entries) {
                    strata.push_back({entry.settings.fill(boundary),
                                      entry.thickness.value_or(ScalarTexture(infinity)),
                                      entry.textures});
                }
                return layered_filling(std::move(strata), boundary);
            }};
}

std::string Format<MediumSettings>::show(const MediumSettings& /*value*/) { return ""; }

}  // namespace pellucid
