#include "core/textures/combination.h"
#include "core/textures/host.h"

namespace pellucid {
namespace {

struct Mix {
    Operand a;
    Operand b{Rgb{1.0F}};
    DataTexture amount{0.5F};

    static Description<Mix> describe() {
        return {.name = "mix",
                .summary = "a (1 - amount) + b amount.",
                .parameters = {
                    parameter("a", &Mix::a, "The value where `amount` is 0."),
                    parameter("b", &Mix::b, "The value where it is 1."),
                    parameter("amount", &Mix::amount, "Beyond 0 or 1, the line carries on."),
                }};
    }
    [[nodiscard]] PatternPointer build(const Node& /*node*/, Encoding by_use) const {
        return mixed(a.build(by_use), b.build(by_use), amount);
    }
};

struct Smoothstep {
    DataTexture input;
    DataTexture from;
    DataTexture to{1.0F};

    static Description<Smoothstep> describe() {
        using S = Smoothstep;
        return {.name = "smoothstep",
                .summary = "Eases from 0 to 1 as its input goes from one value to another.",
                .parameters = {
                    parameter("input", &S::input, "What is eased.").required(),
                    parameter("from", &S::from, "The input that gives 0."),
                    parameter("to", &S::to, "The input that gives 1. It may be the lower."),
                }};
    }
    [[nodiscard]] PatternPointer build(const Node& /*node*/, Encoding /*by_use*/) const {
        return combined_by_channel(smoothstep_or_step, from, to, input);
    }
};

struct Quantise {
    Operand input;
    DataTexture levels{4.0F};

    static Description<Quantise> describe() {
        return {.name = "quantise",
                .summary = "round(input levels) / levels.",
                .parameters = {
                    parameter("input", &Quantise::input, "What is rounded.").required(),
                    parameter("levels", &Quantise::levels, "Steps from 0 to 1.").positive(1e6),
                }};
    }
    [[nodiscard]] PatternPointer build(const Node& /*node*/, Encoding by_use) const {
        return combined_by_channel(quantised, input.build(by_use), levels);
    }
};

struct Ramp {
    ScalarTexture input;
    std::vector<float> positions;
    std::vector<Rgb> values;

    static Description<Ramp> describe() {
        return {
            .name = "ramp",
            .summary = "Looks its input up in a table, with straight lines between entries.",
            .parameters = {
                parameter("input", &Ramp::input, "What is looked up.").required(),
                parameter("positions", &Ramp::positions, "Inputs, in rising order.").required(),
                parameter("values", &Ramp::values, "1 or 3 numbers for each position.").required(),
            }};
    }
    [[nodiscard]] PatternPointer build(const Node& node, Encoding /*by_use*/) const {
        if (positions.empty() || !std::ranges::is_sorted(positions)) {
            node["positions"].fail_expecting("one or more numbers in rising order");
        }
        if (values.size() != positions.size()) {
            node["values"].fail("give one value for each of the positions");
        }
        return combined([own = *this](Rgb x) { return own.at(mean(x)); }, input);
    }
    [[nodiscard]] Rgb at(float x) const {
        const std::size_t next = std::ranges::upper_bound(positions, x) - positions.begin();
        if (next == 0 || next == positions.size()) {
            return next == 0 ? values.front() : values.back();
        }
        return mix(values[next - 1], values[next],
                   (x - positions[next - 1]) / (positions[next] - positions[next - 1]));
    }
};

struct Abs {
    Operand input;

    static Description<Abs> describe() {
        return {.name = "abs",
                .summary = "Its input without the sign.",
                .parameters = {parameter("input", &Abs::input, "Any value.").required()}};
    }
    [[nodiscard]] PatternPointer build(const Node& /*node*/, Encoding by_use) const {
        return combined_by_channel([](float x) { return std::abs(x); }, input.build(by_use));
    }
};

struct Operands {
    Operand a;
    Operand b;

    static Description<Operands> describe() {
        return {.name = "arithmetic",
                .summary = "",
                .parameters = {parameter("a", &Operands::a, "The first operand.").required(),
                               parameter("b", &Operands::b, "The second.").required()}};
    }
};

template <class Operation>
void add_arithmetic(TextureCatalog& catalog, const char* name, const char* summary,
                    Operation operation) {
    TypeInfo info = info_of<Operands>();
    info.name = name;
    info.summary = summary;
    catalog.add<Operands>(
        info, [operation](const Operands& given, const Node& /*node*/, Encoding by_use) {
            return combined_by_channel(operation, given.a.build(by_use), given.b.build(by_use));
        });
}

class MessagePattern final : public Pattern {
public:
    MessagePattern(std::string name, Texture fallback)
        : name_(std::move(name)), fallback_(std::move(fallback)) {}

    [[nodiscard]] Rgb at(const Site& site, const Footprint& blur) const override {
        const std::optional<Rgb> message = message_at(site, name_, blur);
        return message ? *message : fallback_.at(site, blur);
    }
    [[nodiscard]] Footprint grain(const Host* host) const override {
        const Texture* message = published(host, name_);
        return message != nullptr ? message->grain(nullptr) : fallback_.grain(host);
    }

private:
    std::string name_;
    Texture fallback_;
};

struct Message {
    std::string name = "hump";
    Operand fallback;

    static Description<Message> describe() {
        return {
            .name = "message",
            .summary = "A value that the shape's displacement publishes.",
            .parameters = {
                parameter("name", &Message::name, "What it is published as."),
                parameter("fallback", &Message::fallback, "For a shape that has no such message."),
            }};
    }
    [[nodiscard]] PatternPointer build(const Node& /*node*/, Encoding by_use) const {
        return std::make_shared<MessagePattern>(name, fallback.build(by_use));
    }
};

}  // namespace

void add_operator_textures(TextureCatalog& catalog) {
    catalog.add<Message>().add<Mix>().add<Smoothstep>().add<Quantise>().add<Ramp>().add<Abs>();
    add_arithmetic(catalog, "add", "a + b.", std::plus<>());
    add_arithmetic(catalog, "subtract", "a - b.", std::minus<>());
    add_arithmetic(catalog, "multiply", "a times b.", std::multiplies<>());
    add_arithmetic(catalog, "divide", "a / b, and 0 where b is 0.",
                   [](float a, float b) { return b == 0 ? 0 : a / b; });
    add_arithmetic(
        catalog, "power", "a to the power b. A negative a counts as 0 unless b is whole.",
        [](float a, float b) { return std::pow(b == std::floor(b) ? a : std::max(a, 0.0F), b); });
    add_arithmetic(catalog, "min", "The lesser of a and b.",
                   [](float a, float b) { return std::min(a, b); });
    add_arithmetic(catalog, "max", "The greater of a and b.",
                   [](float a, float b) { return std::max(a, b); });
}

}  // namespace pellucid
