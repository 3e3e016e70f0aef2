#include "materials/shading/scattering_fake.h"

#include "materials/profiles/measures.h"
#include "materials/shading/shader_parts.h"

namespace pellucid {
namespace {

constexpr std::size_t measured = 0;
constexpr std::size_t published_skin = 1;

/// Those two, and then the diffusion models.
std::vector<std::string> profile_names() {
    std::vector<std::string> names{"measured", "deon_skin"};
    for (const TypeInfo& type : material_catalog().types()) {
        if (type.kind == "diffusion") {
            names.push_back(type.name);
        }
    }
    return names;
}

/// Builds a diffusion material of the fake's own medium and face, for the sake of its profile.
Profile profile_of_model(const Node& fake, const Workshop& workshop) {
    const Node model = fake["profile"].clone();
    if (model.is_text()) {
        model.set("", R"({"type": )" + model.dump() + "}");
    }
    for (const std::string key : {"medium", "ior", "roughness", "boundary", "single_bounce"}) {
        if (fake.has(key) && !model.has(key)) {
            model.set("/" + key, fake[key].dump());
        }
    }
    if (!model.has("albedo")) {
        model.set("/albedo", "1");
    }
    return std::get<Diffusion>(material_catalog().read(model)(workshop).interior).profile;
}

}  // namespace

ProfileChoice Format<ProfileChoice>::read(const Node& node, const Range& /*range*/) {
    const std::vector<std::string> names = profile_names();
    if (node.is_object()) {
        static_cast<void>(material_catalog().type_of(node));
        static_cast<void>(
            node["type"].choice(std::span(names).subspan(published_skin + 1), "diffusion model"));
        if (node.has("file")) {  // A copy will read it, but the scene must know that it is read.
            static_cast<void>(node["file"].path());
        }
    } else {
        static_cast<void>(node.choice(names, "profile"));
    }
    return {};
}
std::string Format<ProfileChoice>::show(const ProfileChoice& /*value*/) { return ""; }

std::vector<Parameter<ScatteringFake>> ScatteringFake::shared_parameters() {
    using S = ScatteringFake;
    return extending<S, Fake>({
        parameter("profile", &S::profile_choice,
                  "What its widths come from: `measured` by the walk, `deon_skin`, or a diffusion "
                  "model, by name or with keys of its own. Default: `measured`, or `deon_skin` if "
                  "there is no medium."),
        parameter("profile_scale", &S::profile_scale, "Stretches that profile.")
            .range(1e-3, 1e3)
            .fitted(),
    });
}

void ScatteringFake::consult(const Node& node, const Workshop& workshop) {
    Fake::consult(node, workshop);
    const auto choose = [&] {
        std::size_t choice = medium ? measured : published_skin;
        if (node.has("profile")) {
            const Node given = node["profile"];
            choice = (given.is_text() ? given : given["type"]).choice(profile_names(), "profile");
        }
        is_published_skin_ = choice == published_skin && profile_scale == Rgb{1.0F};
        if (choice == measured) {
            return workshop.measure(filling(node)->typical(workshop.survey()), boundary());
        }
        return choice == published_skin ? gaussians_profile(deon_skin())
                                        : profile_of_model(node, workshop);
    };
    profile_ = std::make_shared<Profile>(
        stretched(profile_ ? *profile_ : choose(), profile_scale).with_total(Rgb{1.0F}));
}

void ScatteringFake::hand_out(ShaderParts& parts) const { parts.profile = profile_; }

std::vector<Gaussian> ScatteringFake::gaussians(int count) const {
    std::vector<Gaussian> skin = deon_skin();
    return is_published_skin_ && std::ssize(skin) == count ? skin : fit_gaussians(profile(), count);
}

}  // namespace pellucid
