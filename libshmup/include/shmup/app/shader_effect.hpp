#pragma once

#include <initializer_list>
#include <span>
#include <type_traits>
#include <vector>

#include <shmup/app/colour.hpp>
#include <shmup/base/name.hpp>
#include <shmup/math/vektor2d.hpp>

namespace shmup {

/// A fragment shader and the values of its uniforms: `{"wave", {{"time", 0.5F}, {"noise", "clouds"}}}`.
/// docs/shaders.md says how to write one. Lengths are in the units of the canvas that applies it.
struct ShaderEffect {
    /// The value of one uniform. The numbers fill its components in order, whatever its type.
    struct Uniform {
        /// For a `float`, an `int` or a `bool`.
        template <class Number>
        requires std::is_arithmetic_v<Number> Uniform(Name uniform, Number number)
            : name(uniform), numbers{static_cast<float>(number)} {}
        Uniform(Name uniform, Vektor2D vector);
        /// For a `vec3` or a `vec4`. It is not premultiplied.
        Uniform(Name uniform, Colour colour);
        /// For an array, or for a matrix, column by column.
        Uniform(Name uniform, std::span<const float> values);
        Uniform(Name uniform, std::initializer_list<float> values);
        Uniform(Name uniform, std::span<const Vektor2D> vectors);
        /// For a `sampler2D`: a render target, or the first frame of a sprite.
        Uniform(Name uniform, Name look);

        Name name;
        std::vector<float> numbers{};
        Name texture{};
    };

    Name shader{};  ///< A name given to `App::load_shader`. One that was never loaded draws in magenta.
    /// A uniform that is left out is zero, or a clear texture. One that the shader does not use is ignored.
    std::vector<Uniform> uniforms{};

    /// Makes whatever is brighter than `threshold`, from 0 to 1, glow out to about `radius`. It is for
    /// post-processing only.
    static ShaderEffect bloom(float strength = 1, float threshold = 0.6F, float radius = 16);
    /// A picture tube with that many scanlines. The others are from 0 to 1: how dark the gaps between the
    /// lines are, and how much the glass bulges.
    static ShaderEffect crt(float lines = 240, float darkness = 0.4F, float curvature = 0.3F);
    /// A ring of that `width` that pushes the picture outwards by up to `strength`. Grow its `radius` from
    /// frame to frame.
    static ShaderEffect shockwave(Vektor2D centre, float radius, float width = 60, float strength = 12);
};

}  // namespace shmup
