#include "app/render/gl_functions.hpp"
#include "app/render/shaders.hpp"

namespace shmup::detail {

Result<ShaderProgram> build_program(const GlFunctions& gl, const ProgramSource& source) {
    const GLuint program = gl.CreateProgram();
    std::array<char, 4096> log{};
    const auto attach = [&](GLenum stage, const std::string& text) {
        const GLuint part = gl.CreateShader(stage);
        const char* start = text.c_str();
        gl.ShaderSource(part, 1, &start, nullptr);
        gl.CompileShader(part);
        GLint compiled = GL_FALSE;
        gl.GetShaderiv(part, GL_COMPILE_STATUS, &compiled);
        if (compiled == GL_FALSE)
            gl.GetShaderInfoLog(part, static_cast<GLsizei>(log.size()), nullptr, log.data());
        gl.AttachShader(program, part);
        gl.DeleteShader(part);
        return compiled != GL_FALSE;
    };
    GLint linked = GL_FALSE;
    if (attach(GL_VERTEX_SHADER, source.vertex) && attach(GL_FRAGMENT_SHADER, source.fragment)) {
        gl.LinkProgram(program);
        gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
        gl.GetProgramInfoLog(program, static_cast<GLsizei>(log.size()), nullptr, log.data());
    }
    if (linked == GL_FALSE) {
        gl.DeleteProgram(program);
        return failure({.cause = log.data()});
    }
    const auto location = [&](const char* uniform) { return gl.GetUniformLocation(program, uniform); };
    gl.UseProgram(program);
    gl.Uniform1i(location("shmup_quads"), bullet_quads_unit);
    return ShaderProgram{program,
                         location("shmup_axes"),
                         location("shmup_shift"),
                         location("shmup_half_texel"),
                         location("shmup_camera"),
                         location("shmup_unit")};
}

}  // namespace shmup::detail
