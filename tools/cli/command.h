#pragma once

#include <CLI/CLI.hpp>

#include "tools/render.h"

namespace pellucid {

/// What a command does once its options are parsed. It must own what they are parsed into.
using Action = std::function<Report(const Audience&)>;

struct Command {
    std::string name;
    std::string summary;
    /// Adds its options. Every command also gets the `SharedOptions`.
    Action (*declare)(CLI::App& options);
};

std::vector<Command>& commands();

/// What every command takes.
struct SharedOptions {
    int threads = 0;
    bool as_json = false;
    std::vector<std::string> plugins;

    void add_to(CLI::App& options);
};

/// One of these at the foot of its file is all that it takes to add a command.
struct CommandRegistration {
    explicit CommandRegistration(Command command) { commands().push_back(std::move(command)); }
};

/// The file, which `what` describes, with --set and --frame.
void add_scene_options(CLI::App& options, SceneRequest& request, const std::string& what);

/// --spp, --seed, --time, --exposure and --tone.
void add_render_options(CLI::App& options, SceneRequest& request);

/// -o, which `what` describes.
CLI::Option* add_output(CLI::App& options, std::filesystem::path& output, const std::string& what);

/// An option that takes one finite number above 0.
CLI::Option* add_number(CLI::App& options, const std::string& name, std::optional<double>& number,
                        const std::string& text, bool may_be_zero = false);

}  // namespace pellucid
