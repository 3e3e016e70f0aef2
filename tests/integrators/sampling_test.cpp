#include "tests/support/catch.h"

#include "core/instruction_set.h"
#include "integrators/connection/aim_density.h"
#include "integrators/view.h"
#include "integrators/walk/lanes.h"
#include "tests/support/chi_square.h"

namespace pellucid {
namespace {

using testing::chi_square;
using testing::chi_square_limit;
using testing::chi_square_on_sphere;

/// Draws one flight after another from the SIMD lanes, all set up alike.
class LaneDraws {
public:
    LaneDraws(Vec3 direction, float g, float pull) : direction_(direction) {
        Random random(2);
        lanes_->live = ~LaneSet{0};
        for (int lane = 0; lane < Lanes::capacity; ++lane) {
            lanes_->at(Lanes::mean_free_path, lane) = 2;
            lanes_->at(Lanes::g, lane) = g;
            lanes_->at(Lanes::pull, lane) = pull;
            lanes_->at(Lanes::log_pull, lane) = std::log((1 - pull) / (1 + pull));
            lanes_->set(Lanes::guides, lane, {1, 0, 0});
            for (auto& word : lanes_->random) {
                word[lane] = static_cast<std::uint32_t>(random.bits());
            }
        }
    }

    Ray next() {
        if (++lane_ == Lanes::capacity) {
            for (lane_ = Lanes::capacity; lane_ > 0;) {
                lanes_->set(Lanes::direction, --lane_, direction_);
            }
            scatter(*lanes_);
        }
        return {{}, lanes_->vector(Lanes::direction, lane_), lanes_->at(Lanes::flight, lane_)};
    }

private:
    std::unique_ptr<Lanes> lanes_ = std::make_unique<Lanes>();
    Vec3 direction_;
    int lane_ = Lanes::capacity - 1;
};

/// Of numbers that should be uniform in [0, 1].
double chi_square_of_uniform(const std::function<float()>& draw) {
    constexpr int count = 100'000;
    std::vector<double> observed(100);
    for (int i = 0; i < count; ++i) {
        ++observed.at(std::min(static_cast<int>(draw() * 100), 99));
    }
    return chi_square(observed, std::vector(100, count / 100.0));
}

TEST_CASE("the lanes scatter by Henyey and Greenstein's law", "[sampling][walk]") {
    const float g = GENERATE(-0.6F, 0.0F, 1e-4F, 0.8F, 0.99F);
    const Vec3 direction = normalize(Vec3{0.5F, -0.3F, GENERATE(-0.7F, 0.7F)});
    CAPTURE(g, direction.z, instruction_set());
    LaneDraws draws(direction, g, 0);
    const auto phase = [&](Vec3 v) {
        const double cosine = 1 - squared_length(v - direction) / 2.0;
        return (1 - g * g) / (4 * pi * std::pow(square(1.0 - g) + 2 * g * (1 - cosine), 1.5));
    };
    CHECK(chi_square_on_sphere([&](Random&) { return draws.next().direction; }, phase, direction) <
          chi_square_limit);
}

TEST_CASE("guided lanes follow Dwivedi's law, and flights are exponential", "[sampling][walk]") {
    const float pull = GENERATE(0.0F, 0.03F, 0.9F);
    CAPTURE(pull);
    LaneDraws draws({0, 0, 1}, 0, pull);
    const double scale = pull > 0 ? pull / std::atanh(pull) : 1;
    CHECK(chi_square_on_sphere([&](Random&) { return draws.next().direction; },
                               [&](Vec3 v) { return scale / (4 * pi * (1 - pull * v.x)); }) <
          chi_square_limit);
    CHECK(chi_square_of_uniform([&] {
              const Ray flight = draws.next();
              return std::exp(-flight.reach * (1 - pull * flight.direction.x) / 2);
          }) < chi_square_limit);
}

TEST_CASE("directions towards a light have their density", "[sampling][connection]") {
    const Vec3 axis = normalize(Vec3{0.3F, 0.2F, 1});
    const auto check = [&](const auto& directions) {
        CHECK(chi_square_on_sphere(
                  [&](Random& random) { return directions.sample(random.uniform2()); },
                  [&](Vec3 v) { return directions.density(v); }, axis) < chi_square_limit);
    };
    const Cone possible = Cone::of_angle({0, 0, 1}, 0.8F);
    const Aim wide{Cone::of_angle(normalize(Vec3{0, 0.2F, 1}), 0.3F), 0, {}, 0.3F};
    check(AimDensity({std::array{Aim{Cone::of_angle(axis, 0.004F)}, wide}, possible}));
    const Aim oval{Cone::of_angle(axis, 0.4F), 0, Vec3{0, 0, 1}, 1, 0.4F};
    check(AimDensity({std::array{oval, wide}, possible, true}));
    const Aim soft{Cone::of_angle(axis, 0.01F), 0.002F};
    const Aims rough{{&soft, 1}, possible};
    const AimDensity blurred(rough);
    check(blurred);
    check(FacetAimDensity(normalize(Vec3{0.5F, 0.3F, 1}), {0, 0, 1}, 1.4F, 0.3F, blurred));
}

TEST_CASE("pixel filters have their shapes", "[sampling]") {
    using Cumulative = float (*)(float);
    const auto [filter, cumulative] = GENERATE(table<View::Filter, Cumulative>(
        {{View::Filter::box, +[](float x) { return x + 0.5F; }},
         {View::Filter::tent, +[](float x) { return 0.5F + x - x * std::abs(x) / 2; }},
         {View::Filter::gaussian, +[](float x) { return std::erfc(-x * std::sqrt(2.0F)) / 2; }}}));
    const View view{{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, true, 0.5F}, 1, 1, filter};
    int key = 0;
    CHECK(chi_square_of_uniform([&, cumulative = cumulative] {
              Sampler sampler(++key, 0);
              return cumulative(view.ray(0, 0, sampler).origin[key % 2]);
          }) < chi_square_limit);
}

}  // namespace
}  // namespace pellucid
