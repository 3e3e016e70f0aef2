#include "tools/checkpoint/checkpoint.h"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <charconv>
#include <numeric>

#include "core/io/mapped_file.h"
#include "scenes/settings.h"
#include "tools/compare/cache.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;

constexpr const char* samples_channel = "samples";
constexpr const char* digest_attribute = "pellucid.digest";
constexpr std::string_view unfiltered_prefix = "unfiltered";

std::string channel_name(std::string_view film, int replicate, int colour) {
    return fmt::format("{}.{:02}.{}", film, replicate, "RGB"[colour]);
}

/// One colour of a film, with a channel for each replicate.
///
/// The first holds its sum, and the others what theirs exceeds that by. Where a pixel has no noise
/// they are then zeros, which take next to no room.
template <class Value>
struct ReplicateChannels {
    std::vector<int> replicates;
    std::vector<Value*> values;
};

void store(const Film& film, std::string_view name, const Gathering& gathering, ExrPart& sums) {
    const Film::Counts counts =
        Film::counts(std::ranges::max(gathering.samples.pixels), gathering.part);
    const std::size_t pixels = gathering.samples.pixels.size();
    std::array<ReplicateChannels<float>, 3> colours;
    for (int colour = 0; colour < 3; ++colour) {
        for (int replicate = 0; replicate < Film::replicates; ++replicate) {
            if (counts[replicate] > 0) {
                std::vector<float>& values = sums.channels[channel_name(name, replicate, colour)];
                values.resize(pixels);
                colours[colour].replicates.push_back(replicate);
                colours[colour].values.push_back(values.data());
            }
        }
    }
    const Film::Sum* const all = film.sums().data();
    tbb::parallel_for(std::size_t{0}, pixels, [&](std::size_t pixel) {
        for (int colour = 0; colour < 3; ++colour) {
            const auto& [replicates, values] = colours[colour];
            float first = 0;
            for (std::size_t i = 0; i < values.size(); ++i) {
                const auto sum =
                    static_cast<float>(all[pixel * Film::replicates + replicates[i]][colour]);
                values[i][pixel] = sum - first;
                first = i == 0 ? sum : first;
            }
        }
    });
}

Film restore(const ExrPart& sums, std::string_view name) {
    Film film(sums.width, sums.height);
    Film::Sum* const all = film.sums().data();
    for (int colour = 0; colour < 3; ++colour) {
        ReplicateChannels<const float> stored;
        for (int replicate = 0; replicate < Film::replicates; ++replicate) {
            if (const auto found = sums.channels.find(channel_name(name, replicate, colour));
                found != sums.channels.end()) {
                stored.replicates.push_back(replicate);
                stored.values.push_back(found->second.data());
            }
        }
        tbb::parallel_for(0, sums.width * sums.height, [&](int pixel) {
            for (std::size_t i = 0; i < stored.values.size(); ++i) {
                all[pixel * Film::replicates + stored.replicates[i]][colour] =
                    double{stored.values[i][pixel]} + (i == 0 ? 0 : stored.values[0][pixel]);
            }
        });
    }
    return film;
}

/// The shape that a channel of unfiltered light is for.
std::optional<std::uint32_t> shape_in(std::string_view name) {
    std::uint32_t shape = 0;
    return name.starts_with(unfiltered_prefix) &&
                   std::from_chars(name.begin() + unfiltered_prefix.size(), name.end(), shape).ec ==
                       std::errc{}
               ? std::optional(shape)
               : std::nullopt;
}

std::string unfiltered_name(std::uint32_t shape) {
    return fmt::format("{}{}", unfiltered_prefix, shape);
}

/// EXR has no check of its own on most headers and on run-length coded pixels.
std::string digest_of(const std::string& record, const ExrPart& sums) {
    std::string digests = record;
    const auto add = [&](const auto& channels) {
        for (const auto& [name, values] : channels) {
            digests += name + digest({reinterpret_cast<const char*>(values.data()),
                                      std::span(values).size_bytes()});
        }
    };
    add(sums.whole_channels);
    add(sums.channels);
    return digest(digests);
}

/// Says what is wrong with the sums, if anything is.
std::string fault_in_sums(const Checkpoint& checkpoint) {
    const auto& [record, picture, sums] = checkpoint;
    const auto samples = sums.whole_channels.find(samples_channel);
    if (samples == sums.whole_channels.end()) {
        return "its sums are missing";
    }
    if (sums.width != picture.width || sums.height != picture.height) {
        return "its sums are not of the picture's size";
    }
    if (std::ranges::max(samples->second) > std::uint32_t{std::numeric_limits<int>::max()} ||
        std::cmp_less(std::ranges::min(samples->second), std::min(record.spp, Film::replicates))) {
        return "its counts of samples are out of range";
    }
    for (const auto& [name, values] : sums.channels) {
        if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
            return "its sums are not finite";
        }
    }
    const auto kept = sums.attributes.find(digest_attribute);
    return kept == sums.attributes.end() ||
                   kept->second != digest_of(picture.attributes.at(RenderRecord::key), sums)
               ? "it does not match its digest"
               : "";
}

std::string fault_in(const Checkpoint& checkpoint) {
    const auto& [record, picture, sums] = checkpoint;
    const Node film = record.scene["film"];
    if (film["width"].number() != picture.width || film["height"].number() != picture.height ||
        std::int64_t{picture.width} * picture.height > FilmSettings::most_pixels) {
        return "it is not of its scene's size";
    }
    return record.holds_sums || record.part || !record.is_finished ? fault_in_sums(checkpoint) : "";
}

}  // namespace

Checkpoint Checkpoint::parse(std::string_view bytes, const fs::path& file) {
    // The version comes first, as a newer one may have changed all else.
    Checkpoint checkpoint{RenderRecord::of_exr(bytes, file), {}, {}};
    std::vector<ExrPart> parts = blaming_file(file, [&] { return decode_exr_parts(bytes); });
    parts.resize(2);
    checkpoint.picture = std::move(parts[0]);
    checkpoint.sums = std::move(parts[1]);
    if (const std::string fault = fault_in(checkpoint); !fault.empty()) {
        throw InputError(fmt::format("{}: the checkpoint is damaged: {}; copy or render it again",
                                     file.string(), fault));
    }
    return checkpoint;
}

Checkpoint Checkpoint::read(const fs::path& file) { return parse(MappedFile(file).bytes(), file); }

Checkpoint Checkpoint::read(const fs::path& file, const RenderRecord& expected) {
    Checkpoint checkpoint = read(file);
    if (checkpoint.record.text() != expected.text()) {
        throw InputError(
            fmt::format("{}: another render is writing it; wait for that to end", file.string()));
    }
    return checkpoint;
}

Gathering Checkpoint::gathering() const {
    Gathering gathered(0, 0, record.part.value_or(SamplePart{}));
    gathered.samples = {sums.width, sums.height};
    std::ranges::copy(sums.whole_channels.at(samples_channel), gathered.samples.pixels.begin());
    gathered.spp = record.spp;
    gathered.lost_paths = record.lost_paths;
    gathered.light = restore(sums, "light");
    for (const auto& channel : sums.channels) {
        const std::optional<std::uint32_t> shape = shape_in(channel.first);
        if (shape && !gathered.unfiltered.contains(*shape)) {
            gathered.unfiltered.emplace(*shape, restore(sums, unfiltered_name(*shape)));
        }
    }
    if (record.part && !gathered.unfiltered.empty()) {
        gathered.filtered = restore(sums, "filtered");
    }
    return gathered;
}

void note_progress(RenderRecord& record, const Gathering& gathering, const Estimate& picture) {
    const std::vector<int>& samples = gathering.samples.pixels;
    record.spp = gathering.spp;
    record.reached =
        std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
    record.lost_paths = gathering.lost_paths;
    record.mean = picture.overall_mean();
    record.standard_error = picture.standard_error();
}

std::string encode_checkpoint(ExrPart picture, const RenderRecord& record,
                              const Gathering& gathering) {
    const std::string text = record.text();
    picture.attributes[RenderRecord::key] = text;
    picture.attributes["pellucid.spp"] = std::to_string(gathering.part.share_of(record.spp));
    ExrPart sums{
        .name = "sums", .width = picture.width, .height = picture.height, .is_noise = true};
    std::vector<ExrPart> parts;
    parts.push_back(std::move(picture));
    if (record.holds_sums) {
        sums.whole_channels[samples_channel].assign(gathering.samples.pixels.begin(),
                                                    gathering.samples.pixels.end());
        store(gathering.light, "light", gathering, sums);
        for (const auto& [shape, film] : gathering.unfiltered) {
            store(film, unfiltered_name(shape), gathering, sums);
        }
        // A merge has no scene, and so no filter to run.
        if (record.part && gathering.filtered) {
            store(*gathering.filtered, "filtered", gathering, sums);
        }
        sums.attributes[digest_attribute] = digest_of(text, sums);
        parts.push_back(std::move(sums));
    }
    return encode_exr(parts);
}

}  // namespace pellucid
