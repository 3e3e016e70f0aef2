#pragma once

#include <sys/types.h>

#include <nlohmann/json.hpp>

#include "tests/support/files.h"

namespace pellucid::testing {

/// Headless Chromium with no network, driven through its DevTools pipe. It has WebGL 2, in
/// software. An exception or a logged error in a page fails the test.
class Browser {
public:
    /// If it is not, this reports the calling test as skipped, or fails it where $CI is set.
    static bool is_installed();

    Browser();
    ~Browser();
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;

    /// Returns once the page has loaded.
    void open(const std::filesystem::path& page);
    /// The value of some JavaScript, or of the promise that it gives.
    nlohmann::json evaluate(const std::string& script);
    /// Any command of the DevTools protocol, such as "Input.dispatchMouseEvent".
    nlohmann::json send(const std::string& method, const nlohmann::json& parameters);

private:
    nlohmann::json receive();

    ScratchFolder home_;
    pid_t process_ = 0;
    int socket_ = -1;
    int last_id_ = 0;
    std::string session_;
    std::string unread_;
    bool has_loaded_ = false;
};

}  // namespace pellucid::testing
