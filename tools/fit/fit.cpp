#include "tools/fit/fit.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "tools/fit/subject.h"
#include "tools/fit/tuning.h"
#include "tools/fit/unseen_lighting.h"

namespace pellucid {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// How far the lights are turned, in degrees, for the test.
constexpr double test_turn = 40;
/// A fit to one lighting learns that lighting's accidents, such as one glowing ear. So the lights
/// are also turned by these, at this weight each.
constexpr std::array steadying_turns{-50.0, 90.0};
constexpr float steadying_weight = 0.5F;
/// For the reference of a small picture under those lights.
constexpr int least_paths = 100000;

/// The first scene with its lights turned. Its reference need only rank pictures, not look clean,
/// so it gets few samples, and fewer pixels if it is large.
Subject turned_subject(const SceneRequest& request, const FitRequest& fitting, const Subject& first,
                       double turn, int most_pixels) {
    const auto turned_by = [&](double degrees) {
        const Node source = with_lights_turned(request.read(), degrees);
        const View& view = first.truth().view;
        const int spp = first.truth().settings.spp;
        const int least = std::max(16, least_paths / (view.width * view.height));
        source.set("/render/spp", std::to_string(std::max(spp / 16, std::min(spp, least))));
        const double shrink =
            std::min(std::sqrt(1.0 * most_pixels / view.width / view.height), 1.0);
        source.set("/film/width", std::to_string(std::max(std::lround(view.width * shrink), 1L)));
        source.set("/film/height", std::to_string(std::max(std::lround(view.height * shrink), 1L)));
        SceneRequest untimed = request;
        untimed.seconds.reset();
        return Subject(fmt::format("lights turned by {:g} degrees", degrees), untimed, source,
                       fitting, {});
    };
    try {
        return turned_by(turn);
    } catch (const InputError&) {  // A light has come to lie inside a body.
        return turned_by(-turn);
    }
}

/// Those to fit to, and then the one to test on.
std::vector<Subject> load_subjects(const SceneRequest& request, const FitRequest& fitting,
                                   const Audience& audience) {
    std::vector<Subject> subjects;
    const auto add = [&](const std::string& label, const SceneRequest& own) {
        subjects.emplace_back(label, own, own.read(), fitting, audience);
    };
    const auto add_file = [&](const fs::path& file) {
        SceneRequest own = request;
        own.file = file;
        add(file.string(), own);
    };
    add_file(request.file);
    std::ranges::for_each(fitting.more_scenes, add_file);
    for (const std::string& change : fitting.more_views) {
        SceneRequest own = request;
        own.overrides.push_back(change);
        add(change, own);
    }
    if (fitting.test_scene) {
        add_file(*fitting.test_scene);
    } else {
        subjects.push_back(
            turned_subject(request, fitting, subjects.front(), test_turn, 384 * 384));
    }
    return subjects;
}

/// A material that is moved to another folder must still find its textures.
void anchor_files(const Node& value) {  // NOLINT(misc-no-recursion): nesting is limited.
    if (value.is_list()) {
        std::ranges::for_each(value.items(), anchor_files);
    }
    for (const std::string& key : value.is_object() ? value.keys() : std::vector<std::string>{}) {
        if (key == "file" && value[key].is_text()) {
            value[key].set("",
                           in_quotes(fs::absolute(value[key].path()).lexically_normal().string()));
        } else {
            anchor_files(value[key]);
        }
    }
}

struct Errors {
    std::string label;
    double before;
    double after;
};

Report report_of(const std::vector<Errors>& errors, const Json& material, int pictures,
                 const fs::path& output) {
    const auto fitted = std::span(errors).first(errors.size() - 1);
    const auto pooled = [&](double Errors::*when) {
        double total = 0;
        for (const Errors& scene : fitted) {
            total += square(scene.*when) / static_cast<double>(fitted.size());
        }
        return std::sqrt(total);
    };
    Json json{{"error_before", pooled(&Errors::before)},
              {"error_after", pooled(&Errors::after)},
              {"pictures", pictures}};
    std::string text = "  before   after\n";
    for (const Errors& scene : errors) {
        const bool is_test = &scene == &errors.back();
        const Json item{
            {"scene", scene.label}, {"error_before", scene.before}, {"error_after", scene.after}};
        (is_test ? json["unseen"] : json["scenes"].emplace_back()) = item;
        text += fmt::format("{:8.4f}{:8.4f}  {}{}\n", scene.before, scene.after, scene.label,
                            is_test ? " (not fitted to)" : "");
    }
    json["material"] = material;
    return {fmt::format("{}\nWrote {}\n", text, output.string()),
            json.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

}  // namespace

Report fit(const SceneRequest& request, const FitRequest& fitting, const Audience& audience) {
    if (extension_of(fitting.output) != ".json") {
        throw InputError(
            fmt::format("{}: a material is JSON; end the name in .json", fitting.output.string()));
    }
    std::vector<Subject> subjects = load_subjects(request, fitting, audience);
    for (const Subject& subject : subjects) {
        require_safe_output(subject.truth(), fitting.output);
        require_safe_output(subject.start(), fitting.output);
    }
    const Tuning tuning(subjects.front().start(), subjects.front().material(), fitting.only);
    const RenderCache cache = fitting.uses_cache ? RenderCache::for_user() : RenderCache{};
    for (Subject& subject : subjects) {
        if (!subject.render_truth(cache, audience)) {
            subject.truth().source["lights"].fail(fmt::format(
                "no light reaches the material ({}); add or move a light", subject.label()));
        }
    }
    std::vector<Subject> steadying;
    for (std::size_t i = 0; i < steadying_turns.size() && subjects.size() == 2 && !fitting.is_alone;
         ++i) {
        Subject subject =
            turned_subject(request, fitting, subjects.front(), steadying_turns[i], 192 * 192);
        // Errors are relative, so one that is left nearly dark would outweigh the rest.
        if (subject.render_truth(cache, audience) &&
            subject.level() > subjects.front().level() / 4) {
            steadying.push_back(std::move(subject));
        }
    }

    const auto fitted = std::span(subjects).first(subjects.size() - 1);
    const int budget = fitting.most_pictures.value_or(60);
    int pictures = 0;
    const std::vector<Knob> best = least_squares(
        tuning.start(),
        [&](const std::vector<Knob>& knobs) {
            audience.show_progress("fit", static_cast<double>(pictures++) / budget);
            Misfit misfit;
            for (const Subject& subject : fitted) {
                const Node model = subject.model();
                tuning.write(knobs, model, tuning.names());
                const Scene built = subject.with_model(model);
                subject.add_misfit(built, 1, misfit);
                for (const Subject& turned : steadying) {
                    turned.add_misfit(built, steadying_weight, misfit);
                }
            }
            return misfit;
        },
        budget);
    audience.show_progress("fit", 1);

    // What has not moved had no effect, and is left to its default.
    const auto tuned = [&](const Subject& subject) {
        Node model = subject.model();
        tuning.write(best, model, tuning.moved(best));
        return model;
    };
    std::vector<Errors> errors;
    errors.reserve(subjects.size());
    for (const Subject& subject : subjects) {
        errors.push_back({subject.label(), subject.error_of(subject.model(), audience),
                          subject.error_of(tuned(subject), audience)});
    }

    const Node result = tuned(subjects.front());
    if (!fs::equivalent(fs::absolute(fitting.output).parent_path(),
                        fs::absolute(request.file).parent_path())) {
        anchor_files(result);
    }
    const Json material = Json::parse(result.dump());
    std::string text = "{";
    for (const auto& item : material.items()) {
        text += fmt::format("{}\n  {}: {}", text.size() > 1 ? "," : "", in_quotes(item.key()),
                            item.value().dump());
    }
    write_file(fitting.output, text + "\n}\n");
    return report_of(errors, material, pictures, fitting.output);
}

}  // namespace pellucid
