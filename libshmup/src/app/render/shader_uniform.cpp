#include <shmup/app/shader_effect.hpp>

namespace shmup {

ShaderEffect::Uniform::Uniform(Name uniform, Vektor2D vector) : name(uniform), numbers{vector.x, vector.y} {}

ShaderEffect::Uniform::Uniform(Name uniform, Colour colour)
    : name(uniform), numbers{colour.red, colour.green, colour.blue, colour.alpha} {}

ShaderEffect::Uniform::Uniform(Name uniform, std::span<const float> values)
    : name(uniform), numbers(values.begin(), values.end()) {}

ShaderEffect::Uniform::Uniform(Name uniform, std::initializer_list<float> values)
    : name(uniform), numbers(values) {}

ShaderEffect::Uniform::Uniform(Name uniform, std::span<const Vektor2D> vectors) : name(uniform) {
    for (const Vektor2D vector : vectors) numbers.insert(numbers.end(), {vector.x, vector.y});
}

ShaderEffect::Uniform::Uniform(Name uniform, Name look) : name(uniform), texture(look) {}

}  // namespace shmup
