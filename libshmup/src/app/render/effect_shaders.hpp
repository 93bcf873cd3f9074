#pragma once

#include <unordered_map>

#include "app/render/shaders.hpp"

// The shaders that a `ShaderEffect` names: the user's own and the ready-made ones. An effect is bound when
// it is used, which copies its values, so each draw keeps its own. Every uniform is then sent with every
// draw, so none is left over from another.

namespace shmup::detail {

struct UniformSlot {
    Name name{};
    unsigned type = 0;               ///< As OpenGL names it.
    int count = 1;                   ///< The length of its array.
    int components = 0;              ///< Of each element. A sampler has none.
    std::size_t first = 0;           ///< In `BoundEffect::numbers` or, for a sampler, in its `textures`.
    std::array<int, 2> locations{};  ///< In each of the programs.
};

struct EffectShader {
    EffectShader(const GlFunctions& context, Name its_name) : gl(context), name(its_name) {}
    EffectShader(const EffectShader&) = delete;
    EffectShader& operator=(const EffectShader&) = delete;
    ~EffectShader();

    const UniformSlot* uniform(Name wanted) const;

    const GlFunctions& gl;
    Name name;
    std::array<ShaderProgram, 2> programs{};  ///< For quads, and for bullets.
    std::vector<UniformSlot> uniforms;
    std::size_t number_count = 0, texture_count = 0;
    SharedTexture clear_texture;  ///< For the samplers that are given none.
};

class EffectShaders {
public:
    explicit EffectShaders(const GlFunctions& gl) : gl_(gl) {}

    /// An error has the line and column in `code`.
    Result<void> add(Name name, std::string_view code);
    /// Looks up the shader, which compiles a ready-made one on first use, and copies the numbers. The
    /// textures are left null.
    void bind(const ShaderEffect& effect, BoundEffect& bound);

private:
    std::shared_ptr<const EffectShader> find(Name name);

    const GlFunctions& gl_;
    std::unordered_map<std::uint64_t, std::shared_ptr<const EffectShader>> shaders_;  ///< By name.
};

/// Makes the effect's program the current one, and sends it the effect's values.
const ShaderProgram& use_effect(const GlFunctions& gl, const BoundEffect& effect, bool bullets);

/// The first error of a driver's log, placed in `code`, which comes after `lines_before` lines of ours.
Error shader_error(std::string_view log, std::string_view code, int lines_before);

struct ReadyShader {
    Name name;
    const char* code;
};

inline constexpr Name missing_shader = "shmup/missing", bloom_shader = "shmup/bloom",
                      blur_shader = "shmup/blur";

std::span<const ReadyShader> ready_shaders();

}  // namespace shmup::detail
