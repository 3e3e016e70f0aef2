#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "core/error.h"

namespace pellucid::testing {

/// Each fuzzer defines this. It may refuse the bytes with an InputError; anything else that it
/// throws, and any finding of the sanitizers, is a fault.
void read_fuzzed(std::string_view bytes);

inline void insist(bool holds, const char* what) {
    if (!holds) {
        std::fprintf(stderr, "accepted, but it is not true that %s\n", what);
        std::abort();
    }
}

}  // namespace pellucid::testing

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer calls it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        pellucid::testing::read_fuzzed({reinterpret_cast<const char*>(data), size});
    } catch (const pellucid::InputError&) {
    }
    return 0;
}
