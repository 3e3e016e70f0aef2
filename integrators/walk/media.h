#pragma once

#include <bit>

#include "integrators/walk/weight.h"

namespace pellucid {

/// Keeps the first few media that walks meet, since preparing one takes as long as a short walk.
class WalkMedia {
public:
    /// The thickness is rounded. The result lasts at least until the next call with the same
    /// `user`, which is a small number.
    const WalkMedium& prepare(const Medium& medium, float thickness, int user) {
        const float densest = max_channel(medium.sigma_s);
        const int grade =
            std::bit_width(static_cast<unsigned>(std::min(0x1P12F, thickness * densest)));
        for (const auto& known : known_) {
            if (known->medium == medium && known->by_grade[grade]) {
                return *known->by_grade[grade];
            }
        }
        return prepare_anew(medium, grade, user);
    }

private:
    struct Known {
        Medium medium;
        /// Grade n is for a thickness of up to 2^n mean free paths.
        std::array<std::optional<WalkMedium>, 14> by_grade{};
    };

    const WalkMedium& prepare_anew(const Medium& medium, int grade, int user);

    std::vector<std::unique_ptr<Known>> known_;
    std::vector<std::unique_ptr<WalkMedium>> by_user_;
};

}  // namespace pellucid
