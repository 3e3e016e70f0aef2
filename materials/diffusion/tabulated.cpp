#include <fmt/format.h>

#include "core/io/file.h"
#include "materials/diffusion/diffusion_model.h"
#include "materials/profiles/profile_table.h"

namespace pellucid {
namespace {

struct Tabulated : DiffusionModel {
    std::vector<double> radii;
    std::vector<Rgb> values;
    std::optional<std::filesystem::path> file;

    static Description<Tabulated> describe() {
        using S = Tabulated;
        return {.name = "tabulated",
                .summary = "A radial profile of your own, or else the walk's.",
                .kind = "diffusion",
                .blind_spot = "Treats every body as thick and flat, and light as arriving head on.",
                .parameters = {
                    parameter("radii", &S::radii, "In rising order.").range(0).unit("mm"),
                    parameter("values", &S::values,
                              "R(r) as 1 or 3 numbers for each radius, per unit of the power that "
                              "has entered. It is linear between them, and 0 beyond the last.")
                        .range(0)
                        .unit("1/mm²"),
                    parameter("file", &S::file,
                              "In place of those: a CSV file with a radius and its values on each "
                              "line."),
                }};
    }

    [[nodiscard]] Material build(const Node& node, const Workshop& workshop) const {
        const bool is_listed = node.has("radii") || node.has("values");
        if (is_listed && file) {
            node.fail(R"(give either "radii" and "values", or a "file")");
        }
        if (!is_listed && !file) {
            if (!medium) {
                node.fail(R"("tabulated" needs "radii" and "values", a "file", or a "medium")");
            }
            const Layers stack = layers(node, workshop);
            return with_profile(workshop.measure(stack, boundary()).with_total(exact_total(stack)),
                                workshop.survey());
        }
        const Profile profile = file ? node["file"].blaming([&] { return filed(); }) : listed(node);
        if (!albedo && max_channel(profile.total()) > 1.005F) {  // Tables are rounded.
            node.fail(fmt::format(
                "the profile's integral over the plane is {:.4g}, and more than 1 makes light; "
                R"(check that it is in mm and 1/mm², add radii near its peak, or give an "albedo")",
                max_channel(profile.total())));
        }
        return with_profile(profile, workshop.survey());
    }

    [[nodiscard]] Profile filed() const {
        const std::string text = read_file(*file);
        try {
            return ProfileTable::parse(text).profile();
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", file->string(), error.what()));
        }
    }

    [[nodiscard]] Profile listed(const Node& node) const {
        if (radii.size() != values.size()) {
            node.fail(fmt::format(R"(there are {} "radii" and {} "values"; give one for each)",
                                  radii.size(), values.size()));
        }
        return node["radii"].blaming([&] {
            ProfileTable table;
            for (std::size_t i = 0; i < radii.size(); ++i) {
                table.add(radii[i], values[i]);
            }
            return table.profile();
        });
    }
};

const MaterialRegistration<Tabulated> registration;

}  // namespace
}  // namespace pellucid
