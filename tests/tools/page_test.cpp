#include <fmt/core.h>

#include "tests/support/catch.h"

#include "tests/support/browser.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/support/scenes.h"

namespace pellucid {
namespace {

using Catch::Contains;
using Json = nlohmann::json;

constexpr int side = 20;
constexpr const char* awkward_name = "</script><img src>&amp;{x}";

/// A user at the report of a wall whose radiance is 0.5. It is scored against a wall of 0.25, and
/// against a frame that rises from 0.4 by 0.01 a column.
class Visit {
public:
    Visit() {
        const auto scene = folder_.write(
            "wall.json",
            testing::TestScene{
                .material = R"({"type": "diffuse", "color": 0.5})", .side = side, .spp = 16}
                .json());
        const auto frame = folder_.write("frame.exr", testing::grey_exr(side, side, [](int x, int) {
                                             return 0.4F + 0.01F * static_cast<float>(x);
                                         }));
        const testing::Outcome outcome = testing::run_pellucid(
            fmt::format(R"(compare {} --material subject --with dark --image '{}={}' -o {} )"
                        R"(--set '/materials/dark={{"type": "diffuse", "color": 0.25}}')",
                        scene.string(), awkward_name, frame.string(), (folder_ / "out").string()));
        INFO(outcome.errors);
        REQUIRE(outcome.status == 0);
        std::filesystem::rename(folder_ / "out/index.html", folder_ / "alone.html");
        browser_.open(folder_ / "alone.html");
        settle();
    }

    Json ask(const std::string& selector, const std::string& member) {
        return browser_.evaluate(fmt::format("document.querySelector('{}').{}", selector, member));
    }
    std::string text(const std::string& selector) { return ask(selector, "textContent"); }

    /// The sRGB byte of a channel on a canvas, at a share of its width and a quarter of its height.
    int shade(const std::string& id, double across, int channel = 1) {
        return browser_.evaluate(fmt::format(
            "(c => c.getContext('2d').getImageData(c.width * {}, c.height / 4, 1, 1).data[{}])"
            "(document.getElementById('{}'))",
            across, channel, id));
    }

    /// The mouse acts at shares of an element's width and height.
    void mouse(const std::string& type, const std::string& selector, double x, double y,
               Json more = Json::object()) {
        ask(selector, "scrollIntoView({block: 'nearest'})");
        const Json box = ask(selector, "getBoundingClientRect().toJSON()");
        more.update({{"type", type},
                     {"x", box["x"].get<double>() + x * box["width"].get<double>()},
                     {"y", box["y"].get<double>() + y * box["height"].get<double>()}});
        browser_.send("Input.dispatchMouseEvent", more);
    }
    void drag(const std::string& selector, double from, double to, bool with_shift = false) {
        const Json held{{"button", "left"}, {"clickCount", 1}, {"modifiers", with_shift ? 8 : 0}};
        mouse("mousePressed", selector, from, 0.52, held);
        mouse("mouseMoved", selector, to, 0.52, held);
        mouse("mouseReleased", selector, to, 0.52, held);
        settle();
    }
    void click(const std::string& selector) { drag(selector, 0.5, 0.5); }
    void press(const std::string& key, int code) {
        browser_.send("Input.dispatchKeyEvent",
                      {{"type", "keyDown"}, {"key", key}, {"windowsVirtualKeyCode", code}});
        settle();
    }

    /// The share of a pane's width at which a column's centre lies, when the picture fits.
    double column(const std::string& selector, int x) {
        const double aspect = ask(selector, "clientHeight").get<double>() /
                              ask(selector, "clientWidth").get<double>();
        return 0.5 + std::min(aspect, 1.0) * ((x + 0.5) / side - 0.5);
    }
    std::string read(const std::string& selector, double across) {
        mouse("mouseMoved", selector, across, 0.52);
        settle();
        return text("#readout");
    }

    void settle() {
        browser_.evaluate(R"(new Promise(function wait(done) {
            const isBusy = document.getElementById("viewer").ariaBusy === "true";
            requestAnimationFrame(isBusy ? () => wait(done) : done);
        }))");
    }

private:
    testing::ScratchFolder folder_;
    testing::Browser browser_;
};

TEST_CASE("the report's page works by itself, under a real mouse and keyboard", "[page]") {
    if (!testing::Browser::is_installed()) {
        return;
    }
    constexpr int half = 188;  // 0.5 and 0.25 in sRGB.
    constexpr int quarter = 137;
    Visit visit;

    // Names stay text, and the best candidate is first.
    CHECK_THAT(visit.text("#ranking .pick .name"), Contains(awkward_name));
    CHECK(visit.text("#tag-b") == fmt::format("B: {}", awkward_name));
    CHECK(visit.ask("body", "querySelectorAll('img').length") == 0);
    CHECK(visit.ask("#scatter", "querySelectorAll('circle').length") == 2);
    CHECK_THAT(visit.text("#regions tr:last-child"), Contains("dark") && Contains("50.0%"));
    CHECK_THAT(visit.text("#parameters"), Contains(R"("color": 0.25)"));

    // Any pane reads out a pixel. The signed map is blue where B is dark and orange where bright.
    CHECK_THAT(visit.read("#picture", visit.column("#picture", 3)),
               Contains("(3, 10) lit") && Contains("A 0.500") && Contains("B 0.430") &&
                   Contains("−14.0%"));
    CHECK_THAT(visit.read("#flip-map", visit.column("#flip-map", 17)), Contains("B 0.570"));
    const double left = visit.column("#signed", 1);
    CHECK(visit.shade("signed", left, 2) > 2 * visit.shade("signed", left, 0));
    CHECK(visit.shade("signed", 1 - left, 0) > 2 * visit.shade("signed", 1 - left, 2));
    CHECK(visit.shade("flip-map", left, 0) > 2 * visit.shade("flip-map", 0.5, 0));

    // The plot follows a dragged line, along which A is level and B rises.
    visit.drag("#picture", visit.column("#picture", 2), visit.column("#picture", 14), true);
    CHECK_THAT(visit.text("#line-key"), Contains("(2, 10) to (14, 10)"));
    CHECK(visit.ask("#section .b", "points.length") == 13);
    CHECK(visit.ask("#section .a", "getBBox().height") < 1);
    CHECK(visit.ask("#section .b", "points[12].y") < visit.ask("#section .a", "points[12].y"));
    CHECK(visit.ask("#section .b", "points[0].y") > visit.ask("#section .a", "points[0].y"));

    // The wheel in one pane zooms them all, and a drag pans them.
    visit.mouse("mouseWheel", "#signed", 0.5, 0.5, {{"deltaX", 0}, {"deltaY", -240}});
    visit.settle();
    CHECK_THAT(visit.read("#picture", visit.column("#picture", 1)), Contains("(5, 10)"));
    visit.drag("#picture", visit.column("#picture", 1), visit.column("#picture", 5));
    CHECK_THAT(visit.read("#flip-map", visit.column("#flip-map", 1)), Contains("(3, 10)"));
    visit.click("#fit");

    // A row picks B. The wipe, the flip and the exposure show what they should.
    visit.click("#ranking tr:last-child");
    CHECK(visit.shade("picture", 0.4) == Approx(half).margin(1));
    CHECK(visit.shade("picture", 0.6) == Approx(quarter).margin(1));
    visit.drag("#picture", 0.5, 0.3);
    CHECK(visit.shade("picture", 0.4) == Approx(quarter).margin(1));
    visit.press("f", 'F');
    CHECK(visit.shade("picture", 0.25) == Approx(quarter).margin(1));
    visit.press("f", 'F');
    CHECK(visit.shade("picture", 0.6) == Approx(half).margin(1));
    visit.click("#exposure");
    for (int step = 0; step < 4; ++step) {
        visit.press("ArrowLeft", 37);
    }
    CHECK(visit.shade("picture", 0.6) == Approx(quarter).margin(1));

    // A may be any picture too.
    visit.ask("#a", "focus()");
    visit.press("ArrowDown", 40);
    CHECK_THAT(visit.read("#picture", visit.column("#picture", 3)),
               Contains("A 0.430") && Contains("B 0.250"));
}

}  // namespace
}  // namespace pellucid
