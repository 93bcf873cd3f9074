#pragma once

// The OpenGL functions that the renderer calls. glad gives only their types and the constants: the pointers
// are in a table of our own, so either version of glad will do, and a game's own loader never meets ours.

#if defined(__EMSCRIPTEN__)
#include <GLES3/gl3.h>
#elif defined(SHMUP_GLAD_1)
#include <glad/glad.h>
#else
#include <glad/gl.h>
#endif

// clang-format off
#define SHMUP_GL_FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindRenderbuffer) X(BindSampler) \
    X(BindTexture) X(BindVertexArray) X(BlendEquation) X(BlendFunc) X(BlitFramebuffer) X(BufferData) \
    X(Clear) X(ClearColor) X(ColorMask) X(CompileShader) X(CreateProgram) X(CreateShader) \
    X(DeleteFramebuffers) X(DeleteProgram) X(DeleteRenderbuffers) X(DeleteShader) X(DeleteTextures) \
    X(DepthMask) X(Disable) X(DrawArrays) X(DrawArraysInstanced) X(Enable) X(EnableVertexAttribArray) \
    X(Finish) X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(GenBuffers) X(GenFramebuffers) \
    X(GenRenderbuffers) X(GenTextures) X(GenVertexArrays) X(GenerateMipmap) X(GetActiveUniform) \
    X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) \
    X(GetUniformLocation) X(GetUniformfv) X(LinkProgram) X(PixelStorei) X(ReadPixels) \
    X(RenderbufferStorage) X(Scissor) X(ShaderSource) X(StencilMask) X(TexImage2D) X(TexParameterf) \
    X(TexParameteri) X(TexParameteriv) X(TexSubImage2D) X(Uniform1fv) X(Uniform1i) X(Uniform1iv) \
    X(Uniform2f) X(Uniform2fv) X(Uniform2iv) X(Uniform3f) X(Uniform3fv) X(Uniform3iv) X(Uniform4f) \
    X(Uniform4fv) X(Uniform4iv) X(UniformMatrix2fv) X(UniformMatrix3fv) X(UniformMatrix4fv) \
    X(UseProgram) X(VertexAttribDivisor) X(VertexAttribIPointer) X(VertexAttribPointer) X(Viewport)
// clang-format on
/// Those that WebGL lacks.
#define SHMUP_DESKTOP_GL_FUNCTIONS(X) X(PolygonMode)

namespace shmup::detail {

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses)
struct GlFunctions {
#ifdef __EMSCRIPTEN__
#define SHMUP_GL_MEMBER(name) decltype(&gl##name) name = gl##name;
    SHMUP_GL_FUNCTIONS(SHMUP_GL_MEMBER)
#else
#define SHMUP_GL_MEMBER(name) decltype(glad_gl##name) name = nullptr;
    SHMUP_GL_FUNCTIONS(SHMUP_GL_MEMBER)
    SHMUP_DESKTOP_GL_FUNCTIONS(SHMUP_GL_MEMBER)

    /// Fills the table from the current context, by a function such as `glfwGetProcAddress`. Returns false if
    /// the driver lacks one.
    template <class FindFunction>
    bool load(FindFunction find) {
        int missing = 0;
#define SHMUP_GL_LOAD(name) missing += !(name = reinterpret_cast<decltype(name)>(find("gl" #name)));
        SHMUP_GL_FUNCTIONS(SHMUP_GL_LOAD)
        SHMUP_DESKTOP_GL_FUNCTIONS(SHMUP_GL_LOAD)
#undef SHMUP_GL_LOAD
        return missing == 0;
    }
#endif
#undef SHMUP_GL_MEMBER
};
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)

}  // namespace shmup::detail
