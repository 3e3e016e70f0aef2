#include "core/instruction_set.h"

#include <hwy/targets.h>

#include <cstdlib>

#include "core/error.h"

namespace pellucid {
namespace {

constexpr std::int64_t avx512 = HWY_AVX2 - 1;  // Better targets have lower bits.

std::string choose() {
    const char* variable = std::getenv("PELLUCID_SIMD");
    const std::string limit = variable != nullptr && *variable != 0 ? variable : "avx512";
    if (limit != "avx512" && limit != "avx2" && limit != "sse") {
        throw InputError("PELLUCID_SIMD is \"" + limit + "\"; use avx512, avx2 or sse");
    }
    const std::int64_t targets = hwy::SupportedTargets();
    if (limit != "avx512") {
        hwy::DisableTargets(limit == "avx2" ? avx512 : avx512 | HWY_AVX2);
    }
    if (limit == "avx512" && (targets & avx512) != 0) {
        return "avx512";
    }
    return limit != "sse" && (targets & HWY_AVX2) != 0 ? "avx2" : "sse";
}

}  // namespace

const std::string& instruction_set() {
    static const std::string chosen = choose();
    return chosen;
}

}  // namespace pellucid
