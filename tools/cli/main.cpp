#include <fmt/core.h>

#include <csignal>

#include "core/threads.h"
#include "materials/extensions.h"
#include "tools/cli/command.h"
#include "tools/cli/progress_bar.h"

namespace pellucid {
namespace {

constexpr int failed = 1;
constexpr int bad_input = 2;

int perform(const Action& action, int threads, bool as_json) {
    ProgressBar bar;
    const Audience audience{
        [](const std::string& line) { fmt::print(stderr, "{}\n", line); },
        [&](const std::string& label, double share) { bar.show(label, share); }};
    Report report;
    run_on_threads(threads, [&] { report = action(audience); });
    fmt::print("{}", as_json ? report.json + "\n" : report.text);
    if (std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    if (report.failure.empty()) {
        return 0;
    }
    audience.tell(report.failure);
    return failed;
}

int run(int argc, char** argv) {
    CLI::App app("Renders translucent materials, and scores their fakes against the truth.",
                 "pellucid");
    app.set_version_flag("--version", "pellucid " + version());
    app.require_subcommand(0, 1);

    SharedOptions shared;
    std::map<const CLI::App*, Action> actions;
    for (const Command& command : commands()) {
        CLI::App& options = *app.add_subcommand(command.name, command.summary);
        actions[&options] = command.declare(options);
        shared.add_to(options);
    }
    app.add_flag("--json", shared.as_json)->group("");  // Also before the command.
    std::vector<std::string> early_plugins;
    app.add_option("--plugin", early_plugins)->allow_extra_args(false)->group("");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : bad_input;
    }
    if (app.get_subcommands().empty()) {
        fmt::print(stderr, "{}", app.help());
        return bad_input;
    }
    std::ranges::for_each(early_plugins, load_plugin);
    std::ranges::for_each(shared.plugins, load_plugin);
    return perform(actions.at(app.get_subcommands().front()), shared.threads, shared.as_json);
}

}  // namespace
}  // namespace pellucid

int main(int argc, char** argv) {
    std::signal(SIGXFSZ,
                SIG_IGN);  // A write past `ulimit -f` then fails as one to a full disk does.
    try {
        return pellucid::run(argc, argv);
    } catch (const pellucid::InputError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return pellucid::bad_input;
    } catch (const std::bad_alloc&) {
        std::fputs("pellucid failed: out of memory\n", stderr);
        return pellucid::failed;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "pellucid failed: %s\n", error.what());
        return pellucid::failed;
    }
}
