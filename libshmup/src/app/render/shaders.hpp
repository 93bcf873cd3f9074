#pragma once

#include <shmup/base/result.hpp>

#include "app/render/draw_list.hpp"

namespace shmup::detail {

struct ShaderProgram {
    unsigned name = 0;
    int pixel_size = -1;  ///< The location of the uniform for a pixel's size in clip space.
    int half_texel = -1;  ///< The location of the uniform for half a texel's size.
};

Result<ShaderProgram> build_program(const GladGLContext& gl, Shader shader);

}  // namespace shmup::detail
