#include "materials/slab/cover.h"

namespace pellucid {
namespace {

/// Shares light between the two nearest directions, so as to keep its mean cosine.
void deposit(Matrix& matrix, int row, const Directions& directions, double cosine, double power) {
    const std::vector<double>& cosines = directions.cosines;
    const auto above = static_cast<int>(
        std::upper_bound(cosines.begin() + 1, cosines.end() - 1, cosine) - cosines.begin());
    const double t = (cosine - cosines[above - 1]) / (cosines[above] - cosines[above - 1]);
    matrix(row, above - 1) += power * (1 - t);
    matrix(row, above) += power * t;
}

/// Sends light at the boundary, and calls `tally(transmitted, cosine, power)` for each outcome.
template <class Tally>
void shine(double cosine, float eta, Microsurface surface, int sequence, int samples, Tally tally) {
    const Vec3 normal{0, 0, 1};
    const Vec3 to_viewer{safe_sqrt(static_cast<float>(1 - square(cosine))), 0,
                         static_cast<float>(cosine)};
    for (int i = 0; i < samples; ++i) {
        Sampler sampler(sequence, i);
        const Interaction met({normal, normal}, to_viewer, eta, surface, sampler);
        if (met.is_smooth()) {
            tally(true, -met.direction(true).z, met.share(true));
            tally(false, cosine, 1.0 - met.share(true));
            return;
        }
        tally(met.is_transmitted(), std::abs(met.direction().z), met.is_lost() ? 0 : 1.0 / samples);
    }
}

}  // namespace

Cover Cover::over(const Slab& slab) const {
    const Matrix loop = reflection * slab.reflection;
    const Matrix out = repeating(loop, escape);
    const Matrix down = repeating(loop, reflection * slab.transmission);
    const Matrix turned = entry * slab.reflection;
    return {color + (turned * out)(0, 0), entry * slab.transmission + turned * down,
            slab.reflection + slab.transmission * down, slab.transmission * out};
}

double Cover::color_over(const Matrix& floor) const {
    return color + (entry * floor * repeating(reflection * floor, escape))(0, 0);
}

Cover make_cover(const Directions& directions, const Boundary& boundary, int samples) {
    const int count = directions.size();
    const bool is_diffuse = boundary.kind == Boundary::Kind::diffuse;
    Cover cover{0, Matrix(1, count), Matrix(count, count), Matrix(count, 1)};

    double entered = 0;
    shine(1, boundary.ior, boundary.microsurface(), 0, 4 * samples,
          [&](bool transmitted, double cosine, double power) {
              if (transmitted) {
                  entered += power;
                  deposit(cover.entry, 0, directions, cosine, power);
              }
          });

    for (int i = 0; i < count; ++i) {
        if (is_diffuse) {
            cover.entry(0, i) = entered * directions.diffuse_share(i);
            cover.escape(i, 0) = 1;
            continue;
        }
        shine(directions.cosines[i], 1 / boundary.ior, boundary.microsurface(), i + 1, samples,
              [&](bool transmitted, double cosine, double power) {
                  if (transmitted) {
                      cover.escape(i, 0) += power;
                  } else {
                      deposit(cover.reflection, i, directions, cosine, power);
                  }
              });
    }
    return cover;
}

}  // namespace pellucid
