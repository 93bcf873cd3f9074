#pragma once

#include <GLFW/glfw3.h>

#include "app/render/gl_functions.hpp"

namespace shmup::test {

/// The renderer's functions, and those that only a game's own code calls.
struct TestGl : detail::GlFunctions {
    // NOLINTBEGIN(readability-identifier-naming)
    PFNGLCULLFACEPROC CullFace = nullptr;
    PFNGLDEPTHFUNCPROC DepthFunc = nullptr;
    PFNGLGENSAMPLERSPROC GenSamplers = nullptr;
    PFNGLLOGICOPPROC LogicOp = nullptr;
    PFNGLSTENCILFUNCPROC StencilFunc = nullptr;
    // NOLINTEND(readability-identifier-naming)
};

/// The OpenGL functions of the open window, loaded as a game's own code would load them.
inline const TestGl& test_gl() {
    static TestGl gl;
    gl.load(glfwGetProcAddress);
    const auto find = []<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(glfwGetProcAddress(name));
    };
    find(gl.CullFace, "glCullFace");
    find(gl.DepthFunc, "glDepthFunc");
    find(gl.GenSamplers, "glGenSamplers");
    find(gl.LogicOp, "glLogicOp");
    find(gl.StencilFunc, "glStencilFunc");
    return gl;
}

}  // namespace shmup::test
