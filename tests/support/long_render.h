#pragma once

#include <sys/types.h>

#include <functional>

#include "tests/support/files.h"
#include "tests/support/scenes.h"
#include "tools/render.h"

namespace pellucid::testing {

constexpr const char* walked_skin =
    R"({"type": "random_walk", "medium": "skin1", "roughness": 0.4})";
constexpr const char* blurred_skin =
    R"({"type": "separable", "medium": "skin1", "profile": "burley"})";
constexpr const char* gathered_skin = R"({"type": "screen_burley", "medium": "skin1", "d": 1})";

/// A ball that is lit from one side, so that its pixels share their samples unevenly.
TestScene side_lit_ball(const std::string& material, int spp, int side = 16);

/// Checks that two EXRs have the same channels, which are equal but for the rounding of floats.
void check_same_picture(const std::filesystem::path& found, const std::filesystem::path& expected);

/// Fails the test if this takes more than two minutes to come true.
void wait_until(const std::function<bool()>& condition);

/// The built program, running in the background.
class RunningProgram {
public:
    explicit RunningProgram(const std::string& arguments);
    ~RunningProgram();
    RunningProgram(const RunningProgram&) = delete;
    RunningProgram& operator=(const RunningProgram&) = delete;

    /// Sends a signal and waits. Returns the signal that the program ended by, or 0.
    int stop(int signal);

private:
    pid_t id_ = 0;
};

}  // namespace pellucid::testing
