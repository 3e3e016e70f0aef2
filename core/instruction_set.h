#pragma once

#include <string>

namespace pellucid {

/// The widest instruction set in use: "avx512", "avx2" or "sse". It is the widest that the
/// processor has, unless the environment variable PELLUCID_SIMD names a narrower one. The first
/// call holds the SIMD kernels to it.
const std::string& instruction_set();

}  // namespace pellucid
