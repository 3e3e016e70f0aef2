#include <nlohmann/json.hpp>

#include "core/sampling/random.h"
#include "scenes/scene.h"
#include "tests/fuzz/fuzzing.h"

namespace pellucid::testing {
namespace {

using Json = nlohmann::json;

/// Puts an awkward value, or a copy of another part of the document, in the place of one.
void swap_a_value(Json& root, Random& random) {
    static const Json awkward = Json::parse(R"([0, -1, 0.5, 1e-30, 1e15, 3e9, 1e300, "", null, true,
        [], {}, [0, 0, 0], [[]], {"keyframes": [[0, 0], [1, 1]]}, {"type": "message"}])");
    std::vector<Json*> values{&root};
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i]->is_structured()) {
            for (Json& member : *values[i]) {
                values.push_back(&member);
            }
        }
    }
    Json value = random.uniform() < 0.5F ? awkward[random.bits() % awkward.size()]
                                         : *values[random.bits() % values.size()];
    *values[random.bits() % values.size()] = std::move(value);
}

}  // namespace

void read_fuzzed(std::string_view bytes) {
    const Node source = Node::parse(bytes, "absent/scene.json");
    check_scene(source);
    // An EXR's header holds this text, with the defaults filled in, to render it again by.
    const std::string resolved = source.dump();
    insist(Node::parse(resolved, "absent/scene.json").dump() == resolved, "its JSON reads back");
}

}  // namespace pellucid::testing

// NOLINTBEGIN(readability-identifier-naming,bugprone-exception-escape): libFuzzer's interface.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

/// Changes to single bytes seldom get past the syntax, so half are made to values instead.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
    pellucid::Random random(seed);
    if (random.uniform() < 0.5F) {
        auto root = nlohmann::json::parse(data, data + size, nullptr, false, true);
        if (root.is_object()) {
            pellucid::testing::swap_a_value(root, random);
            return root.dump().copy(reinterpret_cast<char*>(data), room);
        }
    }
    return LLVMFuzzerMutate(data, size, room);
}
// NOLINTEND(readability-identifier-naming,bugprone-exception-escape)
