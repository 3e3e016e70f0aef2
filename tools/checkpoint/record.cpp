#include "tools/checkpoint/record.h"

#include <fmt/format.h>
#include <zlib.h>

#include <nlohmann/json.hpp>

#include "core/io/exr_parts.h"
#include "core/io/file.h"
#include "core/io/image_file.h"
#include "core/io/mapped_file.h"
#include "core/parameters/format.h"
#include "integrators/render.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

const std::array<std::string, 2> curve_names{"filmic", "linear"};

/// The signature and the IHDR chunk. The record is the chunk that follows.
constexpr std::size_t png_head_size = 33;

std::string png_record_start() { return std::string("tEXt") + RenderRecord::key + '\0'; }

std::string big_endian(std::uint32_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
            static_cast<char>(number >> 8U), static_cast<char>(number)};
}

/// Empty if there is none.
std::string record_in_png(std::string_view bytes) {
    const std::string start = png_record_start();
    if (bytes.size() < png_head_size + 4 || !bytes.substr(png_head_size + 4).starts_with(start)) {
        return "";
    }
    std::size_t length = 0;  // Less the four letters of the chunk's type.
    for (const unsigned char byte : bytes.substr(png_head_size, 4)) {
        length = length << 8U | byte;
    }
    return std::string(bytes.substr(png_head_size + 4 + start.size(), length + 4 - start.size()));
}

Rgb read_colour(const Node& node) {
    const std::vector<Node> items = node.items();
    if (items.size() != 3) {
        node.fail_expecting("3 numbers");
    }
    Rgb colour;
    for (int i = 0; i < 3; ++i) {
        colour[i] = items[i].is_number()
                        ? static_cast<float>(std::clamp(items[i].number(), -3e38, 3e38))
                        : std::nanf("");
    }
    return colour;
}

int read_whole(const Node& node, double low, double high) {
    return Format<int>::read(node, {low, high});
}

}  // namespace

RenderRecord RenderRecord::parse(std::string_view text, const fs::path& file) {
    if (text.empty()) {
        throw InputError(fmt::format(
            "{}: is no checkpoint, and no picture from `pellucid render` or `pellucid merge`",
            file.string()));
    }
    const Node node = Node::parse(text, fmt::format("{}: its checkpoint record", file.string()));
    if (const int written = read_whole(node["version"], 1, 1e9); written > version) {
        throw InputError(
            fmt::format("{}: is a checkpoint of version {}, and pellucid {} reads up to version "
                        "{}; use a newer pellucid",
                        file.string(), written, pellucid::version(), version));
    }
    RenderRecord record{node["scene"]};
    if (node.has("part")) {
        const int count = read_whole(node["part"]["count"], 1, SamplePart::most_parts);
        record.part = {read_whole(node["part"]["index"], 0, count - 1), count};
    }
    record.tone = {Format<float>::read(node["exposure"], {-64, 64}),
                   static_cast<ToneCurve>(node["tone"].choice(curve_names, "tone"))};
    record.is_finished = node["finished"].boolean();
    record.holds_sums = node["sums"].boolean();
    record.spp = read_whole(node["spp"], record.is_finished ? 1 : 0, RenderSettings::most_spp);
    record.reached = Format<double>::read(node["reached"], {0, 0x1p31});
    record.lost_paths = Format<std::int64_t>::read(node["lost_paths"], {0, 1e12});
    record.mean = read_colour(node["mean"]);
    record.standard_error = read_colour(node["standard_error"]);
    return record;
}

RenderRecord RenderRecord::of_exr(std::string_view bytes, const fs::path& file) {
    return parse(blaming_file(file, [&] { return decode_exr_attributes(bytes)[key]; }), file);
}

RenderRecord RenderRecord::read(const fs::path& file) {
    const MappedFile mapped(file);
    const std::string_view bytes = mapped.bytes();
    return extension_of(file) == ".png" ? parse(record_in_png(bytes), file) : of_exr(bytes, file);
}

std::string RenderRecord::text() const {
    Json json{{"version", version},        {"finished", is_finished},
              {"sums", holds_sums},        {"spp", spp},
              {"reached", reached},        {"lost_paths", lost_paths},
              {"mean", mean.channels},     {"standard_error", standard_error.channels},
              {"exposure", tone.exposure}, {"tone", curve_names[static_cast<int>(tone.curve)]}};
    if (part) {
        json["part"] = {{"index", part->index}, {"count", part->count}};
    }
    json["scene"] = Json::parse(scene.dump());
    return json.dump(-1, ' ', /*ensure_ascii=*/true);
}

std::string RenderRecord::extent() const {
    return part ? fmt::format("part {}/{}", part->index, part->count) : "a whole picture";
}

Report RenderRecord::report(std::string_view verb, const fs::path& file, double seconds) const {
    const int own_spp = part.value_or(SamplePart{}).share_of(spp);
    const Json json{{"spp", own_spp},
                    {"mean", mean.channels},
                    {"standard_error", standard_error.channels},
                    {"lost_paths", lost_paths},
                    {"seconds", seconds}};
    return {fmt::format("{} {}: {}{} spp in {:.1f} s, mean {:.5g}, standard error {:.2g}\n", verb,
                        file.string(), part ? fmt::format("{}, {} of ", extent(), own_spp) : "",
                        spp, seconds, fmt::join(mean.channels, " "),
                        fmt::join(standard_error.channels, " ")),
            json.dump()};
}

std::string encode_png(const Image& radiance, const RenderRecord& record) {
    const std::string chunk = png_record_start() + record.text();
    const uLong check = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
    return encode_png(tone_map(radiance, record.tone))
        .insert(png_head_size, big_endian(chunk.size() - 4) + chunk + big_endian(check));
}

}  // namespace pellucid
