#pragma once

#include <cstdint>

namespace shmup {

/// sRGB and opacity, each in [0, 1]. The default is white, which tints nothing.
struct Colour {
    float red = 1;
    float green = 1;
    float blue = 1;
    float alpha = 1;

    /// This colour with its opacity multiplied by `share`.
    constexpr Colour faded(float share) const { return {red, green, blue, alpha * share}; }
    /// A blend that goes from this colour, at a `share` of 0, to `other`, at 1.
    constexpr Colour mixed(Colour other, float share) const {
        return {red + (other.red - red) * share, green + (other.green - green) * share,
                blue + (other.blue - blue) * share, alpha + (other.alpha - alpha) * share};
    }

    bool operator==(const Colour&) const = default;
};

/// `rgb(0xFF8000)` is orange.
constexpr Colour rgb(std::uint32_t hex, float alpha = 1) {
    const auto channel = [hex](int shift) { return static_cast<float>((hex >> shift) & 0xFFU) / 255; };
    return {channel(16), channel(8), channel(0), alpha};
}

}  // namespace shmup
