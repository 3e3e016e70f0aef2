#include "tests/support/long_render.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>
#include <utility>

#include "core/io/exr_parts.h"
#include "core/io/file.h"
#include "tests/support/command.h"

namespace pellucid::testing {

TestScene side_lit_ball(const std::string& material, int spp, int side) {
    return {
        .material = material,
        .shapes = R"([{"type": "sphere", "radius": 6, "material": "subject"}])",
        .lights = R"([{"type": "distant", "direction": [1, 0.5, 0.6], "angle": 40, "irradiance": 5},
                      {"type": "environment", "radiance": 0.02}])",
        .camera =
            R"({"type": "orthographic", "position": [0, 0, 10], "look_at": [0, 0, 0], "height": 10})",
        .side = side,
        .spp = spp};
}

void check_same_picture(const std::filesystem::path& found, const std::filesystem::path& expected) {
    const ExrPart ours = decode_exr_parts(read_file(found)).at(0);
    const ExrPart theirs = decode_exr_parts(read_file(expected)).at(0);
    REQUIRE(ours.channels.size() == theirs.channels.size());
    CHECK(ours.attributes.at("pellucid.spp") == theirs.attributes.at("pellucid.spp"));
    for (const auto& channel : theirs.channels) {
        const std::string& name = channel.first;
        const std::vector<float>& values = ours.channels.at(name);
        // A deviation is a difference of sums, so it is rounded as coarsely as the picture is.
        const bool is_variance = name.starts_with("variance.");
        const std::vector<float>& scale = theirs.channels.at(is_variance ? name.substr(9) : name);
        double worst = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double a = is_variance ? std::sqrt(values[i]) : values[i];
            const double b = is_variance ? std::sqrt(channel.second[i]) : channel.second[i];
            const double error = a == b ? 0 : std::abs((a - b) / scale[i]);
            worst = error <= worst || std::isnan(worst) ? worst : error;
        }
        CAPTURE(name);
        CHECK(worst < 2e-6);
    }
}

void wait_until(const std::function<bool()>& condition) {
    const auto start = std::chrono::steady_clock::now();
    while (!condition()) {
        const auto waited = std::chrono::steady_clock::now() - start;
        if (waited > std::chrono::minutes(2)) {
            FAIL("this never came true");
        }
        std::this_thread::sleep_for(
            std::min<std::chrono::nanoseconds>(waited / 20, std::chrono::milliseconds(100)));
    }
}

RunningProgram::RunningProgram(const std::string& arguments) {
    std::array<std::string, 3> words{
        "sh", "-c", fmt::format("exec '{}' {} >/dev/null 2>&1", program_path(), arguments)};
    const std::array<char*, 4> pointers{words[0].data(), words[1].data(), words[2].data(), nullptr};
    REQUIRE(posix_spawnp(&id_, "sh", nullptr, nullptr, pointers.data(), environ) == 0);
}

RunningProgram::~RunningProgram() {
    if (id_ != 0) {
        stop(SIGKILL);
    }
}

int RunningProgram::stop(int signal) {
    int status = 0;
    kill(id_, signal);
    waitpid(std::exchange(id_, 0), &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

}  // namespace pellucid::testing
