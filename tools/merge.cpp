#include "tools/merge.h"

#include <fmt/format.h>

#include <chrono>
#include <map>

#include "core/io/file.h"
#include "tools/checkpoint/checkpoint.h"
#include "tools/render.h"
#include "tools/scene_identity.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;

struct PartFile {
    fs::path file;
    RenderRecord record;

    [[nodiscard]] Checkpoint read() const { return Checkpoint::read(file, record); }
};

/// Why a file is no part of the same render as another, if it is not.
std::string mismatch(const PartFile& given, const PartFile& usual) {
    const RenderRecord& record = given.record;
    if (!record.part) {
        return "it is a whole picture, not a part; render it with --part";
    }
    const std::string change = difference(usual.record.scene, record.scene, record.scene);
    if (!change.empty()) {
        return fmt::format("it is foreign: since {}, {}", usual.file.string(), change);
    }
    if (record.part->count != usual.record.part.value_or(*record.part).count) {
        return fmt::format("it is foreign: it is {}, and {} is {}", record.extent(),
                           usual.file.string(), usual.record.extent());
    }
    return usual.record.is_finished && record.is_finished && record.spp != usual.record.spp
               ? fmt::format(
                     "it is foreign: it is a part of {} spp, and {} of {}; take them to "
                     "the same count with --resume",
                     record.spp, usual.file.string(), usual.record.spp)
               : "";
}

/// A part of the kind that most are, so that the odd ones get the blame.
const PartFile& most_usual(const std::vector<PartFile>& given) {
    std::vector<std::pair<int, const PartFile*>> kinds;
    for (const PartFile& file : given) {
        if (!file.record.part || !file.record.is_finished) {
            continue;
        }
        const auto kind = std::ranges::find_if(
            kinds, [&](const auto& known) { return mismatch(file, *known.second).empty(); });
        ++(kind == kinds.end() ? kinds.emplace_back(0, &file) : *kind).first;
    }
    return kinds.empty()
               ? given.front()
               : *std::ranges::max_element(kinds, {}, [](auto kind) { return kind.first; })->second;
}

/// The files in the order of their parts, so that the order given changes no bit.
std::vector<PartFile> sort_parts(const std::vector<PartFile>& given) {
    const PartFile& usual = most_usual(given);
    std::map<int, PartFile> by_index;
    std::string faults;
    for (const PartFile& file : given) {
        std::string fault = mismatch(file, usual);
        if (fault.empty()) {
            fault = file.record.is_finished
                        ? ""
                        : fmt::format("{} is unfinished; complete it with --resume",
                                      file.record.extent());
            const auto [known, is_new] = by_index.emplace(file.record.part->index, file);
            fault = is_new ? fault
                           : fmt::format("{} is repeated: {} is that too", file.record.extent(),
                                         known->second.file.string());
        }
        add_line(faults, fault.empty() ? "" : fmt::format("{}: {}", file.file.string(), fault));
    }

    const int count = usual.record.part ? usual.record.part->count : 0;
    constexpr std::size_t most_named = 100;
    std::vector<PartFile> sorted;
    std::vector<std::string> missing;
    for (int index = 0; index < count && missing.size() <= most_named; ++index) {
        if (by_index.contains(index)) {
            sorted.push_back(by_index.at(index));
        } else {
            missing.push_back(missing.size() < most_named ? fmt::format("{}/{}", index, count)
                                                          : "and more");
        }
    }
    if (!missing.empty()) {
        add_line(faults, fmt::format(fmt::runtime(missing.size() == 1 ? "part {} is missing"
                                                                      : "parts {} are missing"),
                                     fmt::join(missing, ", ")));
    }
    if (!faults.empty()) {
        throw InputError(faults);
    }
    return sorted;
}

/// The sums of all parts.
class PartSum {
public:
    PartSum(int width, int height)
        : whole_(width, height), counts_(whole_.samples.pixels.size(), Film::Counts{}) {
        std::ranges::fill(whole_.samples.pixels, std::numeric_limits<int>::max());
    }

    void add(const Gathering& part) {
        whole_.spp = part.spp;
        whole_.lost_paths += part.lost_paths;
        for (std::size_t pixel = 0; pixel < counts_.size(); ++pixel) {
            const int samples = part.samples.pixels[pixel];
            whole_.samples.pixels[pixel] = std::min(whole_.samples.pixels[pixel], samples);
            std::ranges::transform(counts_[pixel], Film::counts(samples, part.part),
                                   counts_[pixel].begin(), std::plus{});
        }
        add(whole_.light, part.light);
        for (const auto& [shape, film] : part.unfiltered) {
            add(whole_.unfiltered.try_emplace(shape, width(), height()).first->second, film);
        }
        if (part.filtered) {
            add(whole_.filtered ? *whole_.filtered : whole_.filtered.emplace(width(), height()),
                *part.filtered);
        }
    }

    Gathering finish() && {
        even_out(whole_.light);
        for (auto& entry : whole_.unfiltered) {
            even_out(entry.second);
        }
        if (whole_.filtered) {
            even_out(*whole_.filtered);
        }
        return std::move(whole_);
    }

private:
    [[nodiscard]] int width() const { return whole_.samples.width; }
    [[nodiscard]] int height() const { return whole_.samples.height; }

    static void add(Film& total, const Film& part) {
        std::ranges::transform(total.sums(), part.sums(), total.sums().begin(),
                               [](const Film::Sum& a, const Film::Sum& b) {
                                   return Film::Sum{a[0] + b[0], a[1] + b[1], a[2] + b[2]};
                               });
    }

    /// Processors with other instruction sets may share samples among pixels a little differently.
    /// Each replicate then keeps its mean, and counts as having had what all parts agree on.
    void even_out(Film& film) const {
        for (std::size_t pixel = 0; pixel < counts_.size(); ++pixel) {
            const Film::Counts agreed = Film::counts(whole_.samples.pixels[pixel]);
            for (int r = 0; r < Film::replicates && agreed != counts_[pixel]; ++r) {
                for (double& sum : film.sums()[pixel * Film::replicates + r]) {
                    sum *= static_cast<double>(agreed[r]) / std::max(counts_[pixel][r], 1);
                }
            }
        }
    }

    Gathering whole_;
    std::vector<Film::Counts> counts_;  // What the sums of each pixel really hold.
};

}  // namespace

Report merge(const std::vector<fs::path>& parts, const fs::path& output, bool keeps_sums,
             const Audience& audience, ToneChange tone) {
    const auto start = std::chrono::steady_clock::now();
    require_picture_name(output);
    require_writable(output);
    if (tone.exposure && !(std::abs(*tone.exposure) <= 64)) {
        throw InputError("--exposure: expected a number from -64 to 64");
    }
    if (parts.empty()) {
        throw InputError("merge: name the parts, which `render --part I/N` writes");
    }
    std::vector<PartFile> given;
    for (const fs::path& file : parts) {
        if (std::error_code absent; fs::equivalent(file, output, absent)) {
            throw InputError(
                fmt::format("{}: is one of the parts; write to another file", output.string()));
        }
        given.push_back({file, RenderRecord::read(file)});
    }
    const std::vector<PartFile> files = sort_parts(given);

    const std::string label = output.filename().string();
    audience.show_progress(label, 0);
    Checkpoint first = files.front().read();
    PartSum sum(first.picture.width, first.picture.height);
    sum.add(first.gathering());
    first.sums = {};
    for (std::size_t i = 1; i < files.size(); ++i) {
        audience.show_progress(label, static_cast<double>(i) / static_cast<double>(files.size()));
        sum.add(files[i].read().gathering());
    }
    const Gathering whole = std::move(sum).finish();
    const Rendering rendering{
        .picture = whole.develop(), .guides = {}, .lost_paths = whole.lost_paths};

    RenderRecord& record = first.record;
    const bool is_exr = extension_of(output) == ".exr";
    record.part.reset();
    record.tone = {tone.exposure.value_or(record.tone.exposure),
                   tone.curve.value_or(record.tone.curve)};
    record.holds_sums = is_exr && keeps_sums;
    note_progress(record, whole, rendering.picture);
    set_estimate(first.picture, rendering.picture);
    write_file(output, is_exr ? encode_checkpoint(std::move(first.picture), record, whole)
                              : encode_png(rendering.picture.mean, record));
    audience.show_progress(label, 1);
    tell_of_lost_paths(audience, label, rendering);
    return record.report(
        "Wrote", output,
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

}  // namespace pellucid
