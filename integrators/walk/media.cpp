#include "integrators/walk/media.h"

namespace pellucid {

const WalkMedium& WalkMedia::prepare_anew(const Medium& medium, int grade, int user) {
    constexpr std::size_t most_known = 6;
    const WalkMedium prepared(
        medium, grade == 0 ? 0 : std::ldexp(0.7F, grade) / max_channel(medium.sigma_s));
    for (const auto& known : known_) {
        if (known->medium == medium) {
            return known->by_grade[grade].emplace(prepared);
        }
    }
    if (known_.size() < most_known) {
        return known_.emplace_back(std::make_unique<Known>(Known{medium}))
            ->by_grade[grade]
            .emplace(prepared);
    }
    while (std::ssize(by_user_) <= user) {
        by_user_.push_back(std::make_unique<WalkMedium>());
    }
    return *by_user_[user] = prepared;
}

}  // namespace pellucid
