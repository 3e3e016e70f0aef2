#include "tests/support/browser.h"

#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include "tests/support/catch.h"

#include "core/io/file.h"

namespace pellucid::testing {

using Json = nlohmann::json;

bool Browser::is_installed() {
    if (std::system("command -v chromium >/dev/null") == 0) {
        return true;
    }
    if (std::getenv("CI") != nullptr) {
        FAIL("chromium is missing; ./run test installs it");
    }
    WARN("skipped: needs chromium");
    return false;
}

Browser::Browser() {
    // It reads commands from descriptor 3 and answers on 4. Containers cannot give it a sandbox.
    std::string command = fmt::format(
        "HOME='{0}' XDG_CONFIG_HOME='{0}' XDG_CACHE_HOME='{0}' TMPDIR='{0}' exec chromium "
        "--headless "
        "--no-sandbox --remote-debugging-pipe --user-data-dir='{0}profile' --no-first-run "
        "--disable-background-networking --disable-component-update --disable-extensions "
        "--host-resolver-rules='MAP * ~NOTFOUND' --no-proxy-server --disable-dev-shm-usage "
        "--enable-unsafe-swiftshader --window-size=1280,1000 about:blank "
        "3<&0 4<&0 </dev/null >'{0}log' 2>&1",
        (home_ / "").string());
    std::array<int, 2> ends{};
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
    socket_ = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    std::string shell = "sh";
    std::string flag = "-c";
    const std::array<char*, 4> arguments{shell.data(), flag.data(), command.data(), nullptr};
    const int error = posix_spawnp(&process_, "sh", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    REQUIRE(error == 0);

    const Json page = send("Target.createTarget", {{"url", "about:blank"}});
    session_ = send("Target.attachToTarget",
                    {{"targetId", page["targetId"]}, {"flatten", true}})["sessionId"];
    for (const char* method : {"Page.enable", "Runtime.enable", "Log.enable"}) {
        send(method, Json::object());
    }
}

Browser::~Browser() {
    close(socket_);
    kill(process_, SIGTERM);
    waitpid(process_, nullptr, 0);
}

void Browser::open(const std::filesystem::path& page) {
    has_loaded_ = false;
    send("Page.navigate", {{"url", "file://" + std::filesystem::absolute(page).string()}});
    while (!has_loaded_) {
        receive();
    }
}

Json Browser::evaluate(const std::string& script) {
    const Json answer =
        send("Runtime.evaluate",
             {{"expression", script}, {"awaitPromise", true}, {"returnByValue", true}});
    if (answer.contains("exceptionDetails")) {
        FAIL(script << "\n" << answer.dump());
    }
    return answer["result"].value("value", Json());
}

Json Browser::send(const std::string& method, const Json& parameters) {
    Json message{{"id", ++last_id_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) {
        message["sessionId"] = session_;
    }
    const std::string bytes = message.dump() + '\0';
    REQUIRE(::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes));
    for (;;) {
        const Json answer = receive();
        if (answer.contains("error")) {
            FAIL(method << ": " << answer.dump());
        }
        if (answer.value("id", 0) == last_id_) {
            return answer["result"];
        }
    }
}

Json Browser::receive() {
    constexpr int patience = 180'000;  // ms
    std::size_t end = 0;
    while ((end = unread_.find('\0')) == std::string::npos) {
        std::array<char, 1 << 16> buffer{};
        pollfd waiting{socket_, POLLIN, 0};
        const ssize_t count =
            poll(&waiting, 1, patience) == 1 ? read(socket_, buffer.data(), buffer.size()) : 0;
        if (count <= 0) {
            FAIL("Chromium does not answer. It said:\n" << read_file(home_ / "log"));
        }
        unread_.append(buffer.data(), count);
    }
    Json message = Json::parse(unread_.substr(0, end));
    unread_.erase(0, end + 1);

    const std::string event = message.value("method", "");
    has_loaded_ = has_loaded_ || event == "Page.loadEventFired";
    if (event == "Runtime.exceptionThrown" || event == "Page.javascriptDialogOpening" ||
        (event == "Log.entryAdded" && message["params"]["entry"]["level"] == "error")) {
        FAIL(message.dump());
    }
    return message;
}

}  // namespace pellucid::testing
