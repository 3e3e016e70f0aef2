#include "materials/profiles/gaussians.h"

#include <Eigen/Cholesky>

namespace pellucid {
namespace {

double share_beyond(double variance, double radius) {
    return std::exp(-square(radius) / (2 * variance));
}

/// Least squares with no negative unknown: drops the most negative column until none is left.
Eigen::VectorXd solve_non_negative(const Eigen::MatrixXd& basis, const Eigen::VectorXd& target) {
    Eigen::MatrixXd normal = basis.transpose().lazyProduct(basis);
    normal.diagonal().array() += 1e-9;
    Eigen::VectorXd right = basis.transpose().lazyProduct(target);
    while (true) {
        Eigen::VectorXd solution = normal.ldlt().solve(right);
        Eigen::Index worst = 0;
        if (solution.minCoeff(&worst) >= 0) {
            return solution;
        }
        normal.row(worst).setZero();
        normal.col(worst).setZero();
        normal(worst, worst) = 1;
        right(worst) = 0;
    }
}

/// A radius at which the fit is judged, by the share of the power that lies beyond it.
struct Station {
    double beyond;
    double emphasis;
};

Station station(int index) {
    constexpr int even = 48;  // So many are evenly spaced in power.
    if (index < even) {
        return {1 - static_cast<double>(index) / even, index == 0 ? 1000.0 : 1.0};  // The total.
    }
    // The tail is faint, but it is all that shows through an ear, so its error counts relatively.
    const double beyond = std::exp2(even - 1 - index) / even;
    return {beyond, 0.02 / beyond};
}

/// Sets the weights of Gaussians whose variances are given, and returns the squared error.
double fit_weights(const Profile& profile, std::vector<Gaussian>& terms) {
    constexpr int stations = 51;  // The last has 0.26% of the power beyond it.
    double error = 0;
    for (int channel = 0; channel < 3; ++channel) {
        Eigen::MatrixXd basis(stations, terms.size());
        Eigen::VectorXd target(stations);
        for (int i = 0; i < stations; ++i) {
            const auto [beyond, emphasis] = station(i);
            const float radius =
                i == 0 ? 0 : profile.radius_holding(channel, static_cast<float>(1 - beyond));
            target(i) = emphasis * beyond;
            for (Eigen::Index k = 0; k < basis.cols(); ++k) {
                basis(i, k) = emphasis * share_beyond(terms[k].variance, radius);
            }
        }
        const Eigen::VectorXd weights = solve_non_negative(basis, target);
        const float total = profile.total()[channel];
        error += total * (basis.lazyProduct(weights) - target).squaredNorm();
        for (Eigen::Index k = 0; k < basis.cols(); ++k) {
            terms[k].weight[channel] = static_cast<float>(total * weights(k) / weights.sum());
        }
    }
    return error;
}

/// Variances in geometric steps across the profile's width.
std::vector<Gaussian> first_guess(const Profile& profile, int count) {
    float narrow = infinity;
    float wide = 0;
    for (int channel = 0; channel < 3; ++channel) {
        if (profile.total()[channel] > 0 || is_black(profile.total())) {
            narrow = std::min(narrow, profile.radius_holding(channel, 0.02F));
            wide = std::max(wide, profile.radius_holding(channel, 0.998F));
        }
    }
    std::vector<Gaussian> terms(count);
    for (int k = 0; k < count; ++k) {
        const float along = (static_cast<float>(k) + 0.5F) / static_cast<float>(count);
        terms[k].variance = square(narrow * std::pow(wide / narrow, along));
    }
    return terms;
}

}  // namespace

Profile gaussians_profile(std::span<const Gaussian> terms) {
    return Profile::from_power_beyond([&](int channel, double radius) {
        double power = 0;
        for (const Gaussian& term : terms) {
            power += term.weight[channel] * share_beyond(term.variance, radius);
        }
        return power;
    });
}

std::vector<Gaussian> deon_skin() {
    return {{0.0064F, {0.233F, 0.455F, 0.649F}}, {0.0484F, {0.100F, 0.336F, 0.344F}},
            {0.187F, {0.118F, 0.198F, 0.0F}},    {0.567F, {0.113F, 0.007F, 0.007F}},
            {1.99F, {0.358F, 0.004F, 0.0F}},     {7.41F, {0.078F, 0.0F, 0.0F}}};
}

std::vector<Gaussian> fit_gaussians(const Profile& profile, int count) {
    // Weights are linear. Variances are not, and move one at a time in ever smaller steps.
    std::vector<Gaussian> best = first_guess(profile, count);
    double least_error = fit_weights(profile, best);
    for (int round = 0; round < 32; ++round) {
        const float step = std::exp(0.7F * std::pow(0.9F, static_cast<float>(round)));
        for (int move = 0; move < 2 * count; ++move) {
            std::vector<Gaussian> trial = best;
            trial[move / 2].variance *= move % 2 == 0 ? step : 1 / step;
            if (const double error = fit_weights(profile, trial); error < least_error) {
                least_error = error;
                best = trial;
            }
        }
    }
    std::ranges::sort(best, {}, &Gaussian::variance);
    return best;
}

}  // namespace pellucid
