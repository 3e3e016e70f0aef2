#include <fmt/format.h>

#include "materials/media/presets.h"
#include "materials/subsurface.h"
#include "tools/cli/command.h"

namespace pellucid {
namespace {

using Words = std::vector<std::string>;

Words values_of(const CLI::Option& option) {
    Words values;
    const std::string name = option.get_name();
    if (name == "--with" || name == "--model" || name == "--reference") {
        for (const TypeInfo& type : material_catalog().types()) {
            if (is_subsurface(type)) {
                values.push_back(type.name);
            }
        }
        if (name == "--with") {
            values.emplace_back("all");
        }
    } else if (const std::string form = option.get_type_name();
               form.find_first_not_of("abcdefghijklmnopqrstuvwxyz|") == std::string::npos) {
        std::istringstream choices(form);
        for (std::string choice; std::getline(choices, choice, '|');) {
            values.push_back(choice);
        }
    }
    return values;
}

/// What may stand in place of the last word. Where there is nothing, the shell offers files.
Words choices_for(const Words& words) {
    Words choices;
    if (words.size() < 2) {
        std::ranges::transform(commands(), std::back_inserter(choices), &Command::name);
        choices.insert(choices.end(), {"--help", "--version"});
        return choices;
    }
    const auto command = std::ranges::find(commands(), words.front(), &Command::name);
    if (command == commands().end()) {
        return {};
    }
    CLI::App options;
    SharedOptions shared;
    const Action owner = command->declare(options);
    shared.add_to(options);
    const std::string& before = words[words.size() - 2];
    if (words.back().starts_with('-')) {
        for (const CLI::Option* option : options.get_options()) {
            for (const std::string& name : option->get_lnames()) {
                choices.push_back("--" + name);
            }
        }
    } else if (before.starts_with('-')) {
        const CLI::Option* option = options.get_option_no_throw(before);
        return option != nullptr ? values_of(*option) : Words{};
    } else if (command->name == "profile") {
        for (const MediumPreset& preset : medium_presets()) {
            choices.emplace_back(preset.name);
        }
    }
    return choices;
}

Action declare(CLI::App& options) {
    const auto words = std::make_shared<Words>();
    options.add_option("words", *words, "After --, the arguments so far. The last may be empty");
    return [words](const Audience& /*audience*/) {
        // Of a list, only the last item is completed.
        const std::string last = words->empty() ? "" : words->back();
        const std::string done = last.substr(0, last.rfind(',') + 1);
        std::string text;
        Words quoted;
        for (const std::string& choice : choices_for(*words)) {
            if ((done + choice).starts_with(last)) {
                text += done + choice + "\n";
                quoted.push_back(in_quotes(done + choice));
            }
        }
        return Report{text, fmt::format(R"({{"words":[{}]}})", fmt::join(quoted, ","))};
    };
}

const CommandRegistration registration{
    {"complete", "Lists the words that could come next, for a shell", declare}};

}  // namespace
}  // namespace pellucid
