#include "core/io/exr_bytes.h"

#include <IexBaseExc.h>
#include <ImfHeader.h>
#include <ImfVersion.h>
#include <ImfXdr.h>

#include "core/io/image_decoders.h"

namespace pellucid {
namespace {

[[noreturn]] void fail_at_end() { throw Iex::InputExc("it ends early"); }

int read_int(ExrBytes& stream) {
    int number = 0;
    Imf::Xdr::read<Imf::StreamIO>(stream, number);
    return number;
}

/// Returns its length.
std::size_t skip_name(ExrBytes& stream) {
    std::size_t length = 0;
    for (char letter = 0; stream.read(&letter, 1), letter != 0;) {
        ++length;
    }
    return length;
}

/// An attribute is a name, a type, a size and that many bytes. An empty name ends the header.
/// Returns whether it had any.
bool skip_header(ExrBytes& stream) {
    bool has_attributes = false;
    for (; skip_name(stream) > 0; has_attributes = true) {
        skip_name(stream);
        const auto size = static_cast<std::uint32_t>(read_int(stream));
        stream.seekg(stream.tellg() + size);
    }
    return has_attributes;
}

}  // namespace

bool ExrBytes::read(char* out, int count) {
    if (count < 0 || at_ > bytes_.size() || bytes_.size() - at_ < static_cast<unsigned>(count)) {
        fail_at_end();
    }
    at_ += bytes_.copy(out, count, at_);
    return at_ < bytes_.size();
}

void check_exr_headers(std::string_view bytes) {
    ExrBytes stream(bytes);
    if (read_int(stream) != Imf::MAGIC) {
        throw Iex::InputExc("it is of another format");
    }
    int version = read_int(stream);
    for (std::uint64_t start = stream.tellg(); skip_header(stream); start = stream.tellg()) {
        const std::uint64_t end = stream.tellg();
        stream.seekg(start);
        Imf::Header header;
        header.readFrom(stream, version);
        if (stream.tellg() != end) {
            throw Iex::InputExc("an attribute has the wrong size");
        }
        const Imath::Box2i window = header.dataWindow();
        require_sensible_size(std::int64_t{window.max.x} - window.min.x + 1,
                              std::int64_t{window.max.y} - window.min.y + 1);
        if (!Imf::isMultiPart(version)) {
            return;
        }
    }
}

}  // namespace pellucid
