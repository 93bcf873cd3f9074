#pragma once

#include <GLFW/glfw3.h>
#include <glad/gl.h>

namespace shmup::test {

/// The OpenGL functions of the open window, loaded as a game's own code would load them.
inline const GladGLContext& test_gl() {
    static GladGLContext gl;
    gladLoadGLContext(&gl, glfwGetProcAddress);
    return gl;
}

}  // namespace shmup::test
