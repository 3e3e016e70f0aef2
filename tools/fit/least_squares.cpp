#include "tools/fit/least_squares.h"

#include <nlopt.h>

#include <memory>

namespace pellucid {
namespace {

using Vector = std::vector<double>;
using Evaluate = std::function<Misfit(const std::vector<Knob>&)>;

constexpr double first_radius = 0.3;
constexpr double greatest_radius = 1;
constexpr double least_step = 2e-4;
/// It stops when the model promises no more than this share of the cost.
constexpr double least_promise = 2e-4;

double cost_of(const Misfit& misfit) {
    double total = -sum(misfit.noise);
    for (const Rgb residual : misfit.residuals) {
        total += sum(residual * residual);
    }
    return total;
}

/// One number of a knob, and how the picture changes with it.
struct Slope {
    std::size_t knob;
    std::size_t index;
    Rgb channels;  // 1 for those that it acts on.
    Rgb per_step;  // The reciprocal of the step that each channel was probed by.
    std::shared_ptr<const Misfit> change;

    [[nodiscard]] Rgb weights() const { return channels * per_step; }
};

double weighted_dot(const std::vector<Rgb>& a, const std::vector<Rgb>& b, Rgb weights) {
    double total = 0;
    for (std::size_t i = 0; i < a.size() && !is_black(weights); ++i) {
        total += sum(a[i] * b[i] * weights);
    }
    return total;
}

/// The cost about a point: the gradient times the step, plus half of its product with the Hessian.
struct Quadratic {
    std::vector<Slope> slopes{};
    Vector gradient{};
    std::vector<Vector> hessian{};

    [[nodiscard]] double at(const double* step, double* slope) const {
        double value = 0;
        for (std::size_t i = 0; i < gradient.size(); ++i) {
            double bend = 0;
            for (std::size_t j = 0; j < gradient.size(); ++j) {
                bend += hessian[i][j] * step[j];
            }
            value += (gradient[i] + bend / 2) * step[i];
            if (slope != nullptr) {
                slope[i] = gradient[i] + bend;
            }
        }
        return value;
    }
};

/// Adds the slopes of one knob, but for those of its numbers that have no effect here.
void probe_knob(const std::vector<Knob>& knobs, std::size_t which, const Misfit& here,
                const Evaluate& evaluate, std::vector<Slope>& slopes) {
    std::vector<Knob> moved = knobs;
    Knob& knob = moved[which];
    Rgb steps;
    for (std::size_t i = 0; i < knob.values.size(); ++i) {
        const double step = knob.values[i] + knob.probe <= knob.high ? knob.probe : -knob.probe;
        knob.values[i] += step;
        steps[static_cast<int>(i)] = static_cast<float>(step);
    }
    const auto change = std::make_shared<Misfit>(evaluate(moved));
    std::ranges::transform(change->residuals, here.residuals, change->residuals.begin(),
                           std::minus{});
    change->noise = change->noise - here.noise;
    for (std::size_t i = 0; i < knob.values.size(); ++i) {
        Rgb channels{knob.values.size() == 1 ? 1.0F : 0.0F};
        channels[static_cast<int>(i)] = 1;
        if (weighted_dot(change->residuals, change->residuals, channels) > 0) {
            slopes.push_back({which, i, channels, Rgb{1 / steps[static_cast<int>(i)]}, change});
        }
    }
}

Quadratic model_about(const Misfit& here, std::vector<Slope> slopes) {
    Quadratic model{std::move(slopes)};
    for (const Slope& a : model.slopes) {
        model.gradient.push_back(
            2 * weighted_dot(a.change->residuals, here.residuals, a.weights()) -
            sum(a.change->noise * a.weights()));
        Vector& row = model.hessian.emplace_back();
        for (const Slope& b : model.slopes) {
            // The small ridge keeps knobs that do the same thing from running off in opposite ways.
            row.push_back(
                2 *
                weighted_dot(a.change->residuals, b.change->residuals, a.weights() * b.weights()) *
                (&a == &b ? 1.00001 : 1));
        }
    }
    return model;
}

Vector best_step(const Quadratic& model, const std::vector<Knob>& knobs, double radius) {
    // In units in which each number bends the cost alike.
    Quadratic scaled = model;
    const std::size_t count = model.slopes.size();
    Vector units(count);
    Vector low(count);
    Vector high(count);
    for (std::size_t i = 0; i < count; ++i) {
        units[i] = 1 / std::sqrt(model.hessian[i][i]);
        const Knob& knob = knobs[model.slopes[i].knob];
        const double value = knob.values[model.slopes[i].index];
        low[i] = std::clamp(knob.low - value, -radius, 0.0) / units[i];
        high[i] = std::clamp(knob.high - value, 0.0, radius) / units[i];
    }
    for (std::size_t i = 0; i < count; ++i) {
        scaled.gradient[i] *= units[i];
        for (std::size_t j = 0; j < count; ++j) {
            scaled.hessian[i][j] *= units[i] * units[j];
        }
    }

    const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> solver(
        nlopt_create(NLOPT_LD_SLSQP, count), nlopt_destroy);
    nlopt_set_lower_bounds(solver.get(), low.data());
    nlopt_set_upper_bounds(solver.get(), high.data());
    nlopt_set_min_objective(
        solver.get(),
        [](unsigned /*count*/, const double* step, double* slope, void* data) {
            return static_cast<const Quadratic*>(data)->at(step, slope);
        },
        &scaled);
    nlopt_set_ftol_rel(solver.get(), 1e-12);
    nlopt_set_maxeval(solver.get(), 2000);
    // However it ends, it leaves the best step that it found, which the caller then tries.
    Vector step(count);
    double value = 0;
    nlopt_optimize(solver.get(), step.data(), &value);
    std::ranges::transform(step, units, step.begin(), std::multiplies{});
    return step;
}

class Descent {
public:
    Descent(std::vector<Knob> knobs, const Evaluate& evaluate, int budget)
        : knobs_(std::move(knobs)),
          evaluate_([&evaluate, this](const std::vector<Knob>& at) {
              --budget_;
              return evaluate(at);
          }),
          budget_(budget),
          here_(evaluate_(knobs_)),
          idle_rounds_(knobs_.size()) {}

    /// Whether another round may help.
    bool round() {
        // A knob may wake up once the others have moved, as a tint's band does; but not after that.
        const auto awake = std::ranges::count_if(idle_rounds_, [](int idle) { return idle < 2; });
        if (budget_ <= awake) {
            return false;
        }
        std::vector<Slope> slopes;
        for (std::size_t knob = 0; knob < knobs_.size(); ++knob) {
            if (const std::size_t before = slopes.size(); idle_rounds_[knob] < 2) {
                probe_knob(knobs_, knob, here_, evaluate_, slopes);
                idle_rounds_[knob] = slopes.size() == before ? idle_rounds_[knob] + 1 : 0;
            }
        }
        return !slopes.empty() && descend(model_about(here_, std::move(slopes)));
    }

    [[nodiscard]] const std::vector<Knob>& knobs() const { return knobs_; }

private:
    bool descend(const Quadratic& model) {
        const double cost = cost_of(here_);
        for (int failures = 0; failures < 3 && budget_ > 0; ++failures) {
            const Vector step = best_step(model, knobs_, radius_);
            const double promised = -model.at(step.data(), nullptr);
            std::vector<Knob> trial = knobs_;
            double length = 0;
            for (std::size_t i = 0; i < step.size(); ++i) {
                Knob& knob = trial[model.slopes[i].knob];
                double& value = knob.values[model.slopes[i].index];
                value = std::clamp(value + step[i], knob.low, knob.high);
                length = std::max(length, std::abs(step[i]));
            }
            if (length < least_step || promised <= least_promise * std::abs(cost)) {
                return false;
            }
            Misfit there = evaluate_(trial);
            const double kept = (cost - cost_of(there)) / promised;
            if (kept < 0.25) {
                radius_ = length / 3;
            } else if (kept > 0.6) {
                radius_ = std::clamp(2 * length, radius_, greatest_radius);
            }
            if (kept > 0) {
                knobs_ = std::move(trial);
                here_ = std::move(there);
                return true;
            }
        }
        return false;
    }

    std::vector<Knob> knobs_;
    Evaluate evaluate_;
    int budget_;
    Misfit here_;
    std::vector<int> idle_rounds_;
    double radius_ = first_radius;
};

}  // namespace

std::vector<Knob> least_squares(std::vector<Knob> knobs, const Evaluate& misfit, int budget) {
    Descent descent(std::move(knobs), misfit, budget);
    while (descent.round()) {
    }
    return descent.knobs();
}

}  // namespace pellucid
