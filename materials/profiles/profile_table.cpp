#include "materials/profiles/profile_table.h"

#include <fmt/core.h>

#include <utility>

#include "core/error.h"
#include "core/io/text_lines.h"

namespace pellucid {
namespace {

constexpr double widest = 1e6;  // mm, which a profile's rings reach.
constexpr float brightest = 1e15F;

/// Nothing if a word is not a number.
std::optional<std::vector<double>> numbers_in(std::string_view line) {
    std::string blanked(line.substr(0, line.find('#')));
    std::ranges::replace(blanked, ',', ' ');
    std::string_view rest = blanked;
    std::vector<double> numbers;
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
        const std::optional<double> number = parse_number<double>(word);
        if (!number) {
            return std::nullopt;
        }
        numbers.push_back(*number);
    }
    return numbers;
}

/// The integral of 2 pi r R(r) between two radii, over which R is linear.
double power_in_annulus(double inner, double inner_value, double outer, double outer_value) {
    return std::numbers::pi / 3 * (outer - inner) *
           (inner_value * (2 * inner + outer) + outer_value * (inner + 2 * outer));
}

}  // namespace

void ProfileTable::add(double radius, Rgb value) {
    if (!(radius >= 0 && radius <= widest) || (!radii.empty() && radius <= radii.back())) {
        throw InputError(fmt::format(
            "the radius {} is out of place; list rising radii from 0 to {:g} mm", radius, widest));
    }
    if (!is_finite(value) || min_channel(value) < 0 || max_channel(value) > brightest) {
        throw InputError(fmt::format("expected values from 0 to {:g}", brightest));
    }
    radii.push_back(radius);
    values.push_back(value);
}

ProfileTable ProfileTable::parse(std::string_view text) {
    ProfileTable table;
    bool may_be_heading = true;
    std::size_t columns = 0;
    for (TextLines lines(text); !lines.rest().empty();) {
        const std::string_view line = lines.next();
        const std::optional<std::vector<double>> row = numbers_in(line);
        if (row && row->empty()) {
            continue;
        }
        std::string_view first_word = line.substr(0, line.find(','));
        if (std::exchange(may_be_heading, false) && !parse_number<double>(take_word(first_word))) {
            continue;
        }
        if (!row || (row->size() != 2 && row->size() != 4)) {
            lines.fail("expected a radius in mm and then 1 or 3 values, but found " + quote(line));
        }
        if (const std::size_t before = std::exchange(columns, row->size());
            before != 0 && before != columns) {
            lines.fail("give as many values as the line before has");
        }
        const auto value = [&](int channel) {
            return static_cast<float>((*row)[columns == 2 ? 1 : 1 + channel]);
        };
        try {
            table.add(row->front(), {value(0), value(1), value(2)});
        } catch (const InputError& error) {
            lines.fail(error.what());
        }
    }
    return table;
}

Profile ProfileTable::profile() const {
    if (radii.size() < 2) {
        throw InputError("a profile needs values at two radii or more");
    }
    Profile::Rings power;
    for (int channel = 0; channel < 3; ++channel) {
        power[channel].resize(Profile::ring_count);
        int ring = 0;
        for (std::size_t row = 0; row < radii.size(); ++row) {
            const double start = row == 0 ? 0 : radii[row - 1];
            const auto value_at = [&](double radius) {
                return std::lerp(double{values[row == 0 ? 0 : row - 1][channel]},
                                 double{values[row][channel]},
                                 (radius - start) / (radii[row] - start));
            };
            for (double inner = start; inner < radii[row];) {
                const double edge = Profile::inner_radius(ring + 1);
                const double outer = std::min(edge, radii[row]);
                power[channel][ring] +=
                    power_in_annulus(inner, value_at(inner), outer, value_at(outer));
                ring += outer == edge ? 1 : 0;
                inner = outer;
            }
        }
    }
    Profile result(power);
    if (is_black(result.total())) {
        throw InputError("the profile holds no light; give some values above 0");
    }
    return result;
}

}  // namespace pellucid
