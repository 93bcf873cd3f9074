#pragma once

#include <string>
#include <string_view>

#include <shmup/base/result.hpp>

#include "app/render/draw_list.hpp"

namespace shmup::detail {

// Texture units. A batch's own picture is on unit 0. Every driver has 16.
inline constexpr int bullet_quads_unit = 1, first_effect_unit = 2, max_effect_textures = 14;

enum class GlslDialect : std::uint8_t { desktop, web };

#ifdef __EMSCRIPTEN__
inline constexpr GlslDialect platform_dialect = GlslDialect::web;
#else
inline constexpr GlslDialect platform_dialect = GlslDialect::desktop;
#endif

struct ProgramSource {
    std::string vertex, fragment;
};

ProgramSource program_source(Shader shader, GlslDialect dialect = platform_dialect);
/// The program that draws sprites, or bullets' sprites, through a `shade` function. Its fragment shader ends
/// with `code`, which starts on a line of its own.
ProgramSource effect_source(std::string_view code, bool bullets, GlslDialect dialect = platform_dialect);

/// A linked program, and the locations of the uniforms that shaders.cpp declares.
struct ShaderProgram {
    unsigned name = 0;
    int axes = -1, shift = -1, half_texel = -1, camera = -1, unit = -1;
};

/// An error's cause is the driver's log.
Result<ShaderProgram> build_program(const GlFunctions& gl, const ProgramSource& source);

}  // namespace shmup::detail
