#include "core/image/tone.h"

#include <cmath>

namespace pellucid {
namespace {

/// Light skin under unit illumination reaches about this much in red.
constexpr float shoulder_start = 0.6F;
/// A colour that loses this much to the shoulder is shown halfway to white.
constexpr float half_white_loss = 6.0F;
/// Far into white, and finite.
constexpr float brightest = 1e9F;

/// Unlike std::clamp, this sends NaN to 0.
Rgb clip(Rgb colour, float ceiling) {
    return per_channel([ceiling](float x) { return x > 0 ? std::min(x, ceiling) : 0.0F; }, colour);
}

/// The curve acts on the brightest channel and the others follow in proportion. A curve for each
/// channel would flatten red first, and turn bright skin yellow.
Rgb filmic(Rgb colour) {
    const float peak = max_channel(colour);
    if (peak <= shoulder_start) {
        return colour;
    }
    // A hyperbola that leaves the identity with slope 1 and tends to 1.
    const float headroom = 1.0F - shoulder_start;
    const float shown = 1.0F - square(headroom) / (headroom + peak - shoulder_start);

    // Brightness that the display cannot give is suggested by paleness instead, as on film.
    const float loss = peak - shown;
    return mix(colour * (shown / peak), Rgb{shown}, loss / (loss + half_white_loss));
}

}  // namespace

Image tone_map(const Image& radiance, Tone tone) {
    const float gain = std::exp2(tone.exposure);
    Image display = radiance;
    for (Rgb& pixel : display.pixels) {
        const Rgb exposed = clip(pixel * gain, brightest);
        pixel = clip(tone.curve == ToneCurve::filmic ? filmic(exposed) : exposed, 1.0F);
    }
    return display;
}

float linear_to_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1.0F / 2.4F) - 0.055F;
}

float srgb_to_linear(float encoded) {
    // In double, so that white comes out as exactly 1.
    return encoded <= 0.04045F ? encoded / 12.92F
                               : static_cast<float>(std::pow((encoded + 0.055) / 1.055, 2.4));
}

Rgb srgb_to_linear(Rgb encoded) {
    return per_channel([](float x) { return srgb_to_linear(x); }, encoded);
}

}  // namespace pellucid
