#include "core/io/exr_parts.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <ImfThreading.h>
#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <stdexcept>

#include "core/error.h"
#include "core/io/exr_bytes.h"

namespace pellucid {
namespace {

/// Deflate, the stronger of the two methods, cannot pack by more than 1032 times.
constexpr double greatest_packing = 1100;

/// Where the library finds a part's values, or puts them.
Imf::FrameBuffer frame_of(const ExrPart& part) {
    const Imath::Box2i window({0, 0}, {part.width - 1, part.height - 1});
    Imf::FrameBuffer frame;
    const auto insert = [&](const auto& channels, Imf::PixelType type) {
        for (const auto& [name, values] : channels) {
            if (std::ssize(values) != std::int64_t{part.width} * part.height) {
                throw std::invalid_argument(
                    fmt::format("channel {} has {} values for {} x {} pixels", name, values.size(),
                                part.width, part.height));
            }
            frame.insert(name, Imf::Slice::Make(type, values.data(), window));
        }
    };
    insert(part.channels, Imf::FLOAT);
    insert(part.whole_channels, Imf::UINT);
    return frame;
}

std::map<std::string, std::string> attributes_of(const Imf::Header& header) {
    std::map<std::string, std::string> attributes;
    for (auto entry = header.begin(); entry != header.end(); ++entry) {
        const std::string name = entry.name();
        const auto* text = header.findTypedAttribute<Imf::StringAttribute>(name);
        if (text != nullptr && name != "name" && name != "type") {
            attributes[name] = text->value();
        }
    }
    return attributes;
}

/// `room` is the most bytes that the rest of the file could unpack to.
ExrPart read_part(Imf::MultiPartInputFile& file, int index, double& room) {
    const Imf::Header& header = file.header(index);
    const Imath::Box2i window = header.dataWindow();
    if (window.min != Imath::V2i(0, 0) || header.hasTileDescription() ||
        (header.hasType() && header.type() != Imf::SCANLINEIMAGE) ||
        (header.compression() != Imf::ZIP_COMPRESSION &&
         header.compression() != Imf::RLE_COMPRESSION)) {
        throw Iex::InputExc("another program has rewritten it");
    }
    ExrPart part{header.hasName() ? header.name() : "", window.max.x + 1, window.max.y + 1};
    part.attributes = attributes_of(header);
    part.is_noise = header.compression() == Imf::RLE_COMPRESSION;
    const std::size_t pixels = static_cast<std::size_t>(part.width) * part.height;
    for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry) {
        room -= static_cast<double>(pixels) * sizeof(float);
        if (room < 0) {
            throw Iex::InputExc("it is too short for its size");
        }
        if (entry.channel().type == Imf::UINT) {
            part.whole_channels[entry.name()].resize(pixels);
        } else {
            part.channels[entry.name()].resize(pixels);
        }
    }
    Imf::InputPart input(file, index);
    input.setFrameBuffer(frame_of(part));
    input.readPixels(0, window.max.y);
    return part;
}

template <class Read>
auto read_exr(std::string_view bytes, Read read) {
    try {
        check_exr_headers(bytes);
        ExrBytes stream(bytes);
        Imf::MultiPartInputFile file(stream);
        return read(file);
    } catch (const Iex::BaseExc& error) {
        throw InputError(fmt::format("not a complete, valid EXR file ({})", error.what()));
    }
}

}  // namespace

std::string encode_exr(const std::vector<ExrPart>& parts) {
    std::vector<Imf::Header> headers;
    std::vector<Imf::FrameBuffer> frames;
    for (const ExrPart& part : parts) {
        Imf::Header& header = headers.emplace_back(part.width, part.height);
        header.setType(Imf::SCANLINEIMAGE);
        if (parts.size() > 1) {
            header.setName(part.name);
        }
        header.compression() = part.is_noise ? Imf::RLE_COMPRESSION : Imf::ZIP_COMPRESSION;
        for (const auto& [name, text] : part.attributes) {
            header.insert(name, Imf::StringAttribute(text));
        }
        const Imf::FrameBuffer& frame = frames.emplace_back(frame_of(part));
        for (auto entry = frame.begin(); entry != frame.end(); ++entry) {
            header.channels().insert(entry.name(), Imf::Channel(entry.slice().type));
        }
    }

    // The library compresses on threads of its own; with 0, on the caller's.
    const int threads = tbb::this_task_arena::max_concurrency();
    Imf::setGlobalThreadCount(threads > 1 ? threads : 0);
    Imf::StdOSStream stream;
    {
        // The file's tables of row offsets are written when it closes.
        Imf::MultiPartOutputFile file(stream, headers.data(), static_cast<int>(headers.size()));
        for (int index = 0; index < file.parts(); ++index) {
            Imf::OutputPart output(file, index);
            output.setFrameBuffer(frames[index]);
            output.writePixels(parts[index].height);
        }
    }
    return stream.str();
}

std::vector<ExrPart> decode_exr_parts(std::string_view bytes) {
    return read_exr(bytes, [&](Imf::MultiPartInputFile& file) {
        double room = greatest_packing * static_cast<double>(bytes.size());
        std::vector<ExrPart> parts(file.parts());
        for (int index = 0; index < file.parts(); ++index) {
            parts[index] = read_part(file, index, room);
        }
        return parts;
    });
}

std::map<std::string, std::string> decode_exr_attributes(std::string_view bytes) {
    return read_exr(
        bytes, [](const Imf::MultiPartInputFile& file) { return attributes_of(file.header(0)); });
}

}  // namespace pellucid
