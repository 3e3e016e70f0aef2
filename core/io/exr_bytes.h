#pragma once

#include <ImfIO.h>

#include <string_view>

namespace pellucid {

/// Lets OpenEXR read a file's bytes where they lie.
class ExrBytes final : public Imf::IStream {
public:
    explicit ExrBytes(std::string_view bytes) : Imf::IStream(""), bytes_(bytes) {}

    bool read(char* out, int count) override;
    std::uint64_t tellg() override { return at_; }
    void seekg(std::uint64_t position) override { at_ = position; }

private:
    std::string_view bytes_;
    std::uint64_t at_ = 0;
};

/// Opening a file, the library allocates whatever its headers ask for. So this comes first, and
/// throws Iex::InputExc if they ask for more than the file holds, or InputError if a part has too
/// many pixels.
void check_exr_headers(std::string_view bytes);

}  // namespace pellucid
