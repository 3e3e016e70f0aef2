#include "core/io/exr_bytes.h"

#include <IexBaseExc.h>
#include <ImfBoxAttribute.h>
#include <ImfHeader.h>
#include <ImfVersion.h>
#include <ImfXdr.h>

#include <memory>

#include "core/io/image_decoders.h"

namespace pellucid {
namespace {

[[noreturn]] void fail_at_end() { throw Iex::InputExc("it ends early"); }

int read_int(ExrBytes& stream) {
    int number = 0;
    Imf::Xdr::read<Imf::StreamIO>(stream, number);
    return number;
}

std::string read_name(ExrBytes& stream) {
    std::string name;
    for (char letter = 0; stream.read(&letter, 1), letter != 0;) {
        name += letter;
    }
    if (name.size() > Imf::Name::MAX_LENGTH) {
        throw Iex::InputExc("a name in its header is too long");
    }
    return name;
}

/// The library reads a value by its type, whatever its stated size, and goes on from there.
void check_attribute(const std::string& name, const std::string& type, std::string_view value,
                     int version) {
    if (!Imf::Attribute::knownType(type.c_str())) {
        return;
    }
    const std::unique_ptr<Imf::Attribute> attribute(Imf::Attribute::newAttribute(type.c_str()));
    ExrBytes stream(value);
    attribute->readValueFrom(stream, static_cast<int>(value.size()), version);
    if (stream.tellg() != value.size()) {
        throw Iex::InputExc("an attribute has the wrong size");
    }
    if (name == "dataWindow") {
        const Imath::Box2i window = Imf::Box2iAttribute::cast(*attribute).value();
        require_sensible_size(std::int64_t{window.max.x} - window.min.x + 1,
                              std::int64_t{window.max.y} - window.min.y + 1);
    }
}

/// An attribute is a name, a type, a size and that many bytes. An empty name ends the header.
/// Returns whether it had any.
bool check_header(std::string_view bytes, ExrBytes& stream, int version) {
    bool has_attributes = false;
    for (std::string name = read_name(stream); !name.empty(); name = read_name(stream)) {
        const std::string type = read_name(stream);
        const auto size = static_cast<std::uint32_t>(read_int(stream));
        if (size > bytes.size() - stream.tellg()) {
            fail_at_end();
        }
        check_attribute(name, type, bytes.substr(stream.tellg(), size), version);
        stream.seekg(stream.tellg() + size);
        has_attributes = true;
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
    Imf::staticInitialize();
    const int version = read_int(stream);
    while (check_header(bytes, stream, version) && Imf::isMultiPart(version)) {
    }
}

}  // namespace pellucid
