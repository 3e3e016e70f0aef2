#include "tests/support/catch.h"

#include "tools/plot/csv.h"
#include "tools/plot/scale.h"

namespace pellucid {
namespace {

using Catch::Contains;

TEST_CASE("a CSV keeps text as text and numbers as numbers", "[plot]") {
    CHECK(to_csv({{"plain", "a,\"b\"", "=1+1", " @x", "x-y"}, {-1.5, std::nan(""), 1e-9}}) ==
          "plain,\"a,\"\"b\"\"\",'=1+1,' @x,x-y\n-1.5,,1e-09\n");
}

TEST_CASE("an axis places and labels its values", "[plot]") {
    const auto labels = [](const Scale& scale) {
        std::string all;
        for (const Tick& tick : scale.ticks()) {
            all += tick.label.empty() ? "" : tick.label + " ";
        }
        return all;
    };
    const Scale decades({"", true, 0.01, 100}, {}, 400, 0);
    CHECK(decades.position(10) == Approx(100));
    CHECK(labels(decades) == "0.01 0.1 1 10 100 ");
    CHECK(labels(Scale({""}, {-0.2, 0.6, std::nan("")}, 0, 300)) == "-0.2 0 0.2 0.4 0.6 ");
    CHECK(Scale({""}, {3, 3}, 0, 300).position(3) == Approx(150));
}

TEST_CASE("a plot's line breaks where it has no value, and its names stay text", "[plot]") {
    const std::string svg = to_svg({{"<title>\x01\xff",
                                     {"x", false, 0, 4},
                                     {"y", true, 1, 100},
                                     {{"<script>&", {0, 1, 2, 3, 4}, {1, 10, 0, 100, 10}}}}});
    CHECK_THAT(svg, Contains("M76.0 424.0 L229.5 234.0 M536.5 44.0 L690.0 234.0"));
    CHECK_THAT(svg, Contains("&#60;script&#62;&#38;") && Contains("&#60;title&#62; \uFFFD"));
}

}  // namespace
}  // namespace pellucid
