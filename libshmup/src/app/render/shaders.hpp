#pragma once

#include <shmup/base/result.hpp>

#include "app/render/draw_list.hpp"

namespace shmup::detail {

inline constexpr int bullet_quads_unit = 1;  ///< A texture unit. A batch's own picture is on unit 0.

struct ShaderProgram {
    unsigned name = 0;
    int pixel_size = -1;  ///< The location of the uniform for a pixel's size in clip space.
    int half_texel = -1;  ///< The location of the uniform for half a texel's size.
};

Result<ShaderProgram> build_program(const GladGLContext& gl, Shader shader);

}  // namespace shmup::detail
