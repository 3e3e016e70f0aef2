#pragma once

// Catch2 3 has other headers than 2, and other names for a few things. The tests use those of 2.

#if PELLUCID_CATCH_VERSION >= 3
#include <catch2/catch_all.hpp>

namespace Catch {  // NOLINT(readability-identifier-naming)
using Matchers::MatcherBase;
using Matchers::StartsWith;
using Matchers::WithinAbs;
using Matchers::WithinRel;
inline auto Contains(const std::string& text) { return Matchers::ContainsSubstring(text); }
}  // namespace Catch
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif
