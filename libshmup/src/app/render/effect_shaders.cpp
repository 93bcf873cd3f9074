#include "app/render/effect_shaders.hpp"

#include <algorithm>

#include "app/render/gl_functions.hpp"
#include "base/internal.hpp"

namespace shmup::detail {
namespace {

struct UniformType {
    GLenum name;
    int components;
    bool whole = false;
};

constexpr auto uniform_types = std::to_array<UniformType>({
    {GL_SAMPLER_2D, 0},
    {GL_FLOAT, 1},
    {GL_FLOAT_VEC2, 2},
    {GL_FLOAT_VEC3, 3},
    {GL_FLOAT_VEC4, 4},
    {GL_FLOAT_MAT2, 4},
    {GL_FLOAT_MAT3, 9},
    {GL_FLOAT_MAT4, 16},
    {GL_BOOL, 1},
    {GL_INT, 1, true},
    {GL_INT_VEC2, 2, true},
    {GL_INT_VEC3, 3, true},
    {GL_INT_VEC4, 4, true},
});

const UniformType* uniform_type(GLenum name) {
    for (const UniformType& type : uniform_types)
        if (type.name == name) return &type;
    return nullptr;
}

/// An error at the first line that has both `uniform` and the name.
tl::unexpected<Error> uniform_failure(std::string_view code, const std::string& name, const char* problem) {
    const std::string cause = "the uniform " + in_quotes(name) + problem;
    for (std::size_t at = code.find("uniform"); at != std::string_view::npos;
         at = code.find("uniform", at + 1)) {
        const std::string_view rest = code.substr(at, code.find('\n', at) - at);
        if (const std::size_t found = rest.find(std::string(" ").append(name));
            found != std::string_view::npos)
            return failure(error_at_offset(code, at + found + 1, cause));
    }
    return failure({.cause = cause});
}

bool has_initialiser(const EffectShader& shader, const UniformSlot& slot) {
    std::array<float, 16> first_element{};
    shader.gl.UseProgram(shader.programs[0].name);  // Emscripten looks for the location in the current one.
    shader.gl.GetUniformfv(shader.programs[0].name, slot.locations[0], first_element.data());
    return first_element != decltype(first_element){};
}

/// Asks the driver for the uniforms that the code declares and uses, and gives each its slot.
Result<void> list_uniforms(EffectShader& shader, std::string_view code) {
    const GlFunctions& gl = shader.gl;
    GLint active = 0;
    gl.GetProgramiv(shader.programs[0].name, GL_ACTIVE_UNIFORMS, &active);
    for (GLint index = 0; index < active; ++index) {
        UniformSlot slot;
        std::array<char, 1024> spelling{};
        gl.GetActiveUniform(shader.programs[0].name, index, static_cast<GLsizei>(spelling.size()), nullptr,
                            &slot.count, &slot.type, spelling.data());
        std::string name = spelling.data();
        if (name.starts_with("shmup_") || name.starts_with("gl_")) continue;
        if (name.ends_with("[0]")) name.resize(name.size() - 3);
        for (const std::size_t i : {0, 1})
            slot.locations[i] = gl.GetUniformLocation(shader.programs[i].name, name.c_str());

        const UniformType* type = uniform_type(slot.type);
        if (type == nullptr || slot.locations[0] < 0 || (type->components == 0 && slot.count > 1))
            return uniform_failure(code, name,
                                   " must be one sampler2D, or be made of float, int, bool, vec, ivec or "
                                   "square mat, outside any block");
        if (has_initialiser(shader, slot))
            return uniform_failure(
                code, name, " has an initialiser, which WebGL 2 refuses: give its value in the ShaderEffect");
        slot.name = name;
        slot.components = type->components;
        std::size_t& used = slot.components == 0 ? shader.texture_count : shader.number_count;
        slot.first = used;
        used += static_cast<std::size_t>(std::max(slot.components, 1)) * slot.count;
        shader.uniforms.push_back(slot);
    }
    if (shader.texture_count > max_effect_textures)
        return failure({.cause = "a shader may use at most 14 textures"});
    return {};
}

void send_whole_numbers(const GlFunctions& gl, const UniformSlot& slot, int location, const float* numbers) {
    std::vector<GLint> whole(static_cast<std::size_t>(slot.components) * slot.count);
    for (std::size_t i = 0; i < whole.size(); ++i)
        whole[i] = std::abs(numbers[i]) < 2e9F ? static_cast<GLint>(numbers[i]) : 0;
    std::array{gl.Uniform1iv, gl.Uniform2iv, gl.Uniform3iv, gl.Uniform4iv}[slot.components - 1](
        location, slot.count, whole.data());
}

void send_numbers(const GlFunctions& gl, const UniformSlot& slot, int location, const float* numbers) {
    if (uniform_type(slot.type)->whole) return send_whole_numbers(gl, slot, location, numbers);
    switch (slot.type) {
        case GL_FLOAT_MAT2: return gl.UniformMatrix2fv(location, slot.count, GL_FALSE, numbers);
        case GL_FLOAT_MAT3: return gl.UniformMatrix3fv(location, slot.count, GL_FALSE, numbers);
        case GL_FLOAT_MAT4: return gl.UniformMatrix4fv(location, slot.count, GL_FALSE, numbers);
        default:
            std::array{gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv, gl.Uniform4fv}[slot.components - 1](
                location, slot.count, numbers);
    }
}

}  // namespace

EffectShader::~EffectShader() {
    for (const ShaderProgram& program : programs) gl.DeleteProgram(program.name);
}

const UniformSlot* EffectShader::uniform(Name wanted) const {
    for (const UniformSlot& slot : uniforms)
        if (slot.name == wanted) return &slot;
    return nullptr;
}

Result<void> EffectShaders::add(Name name, std::string_view code) {
    const auto shader = std::make_shared<EffectShader>(gl_, name);
    for (const bool bullets : {false, true}) {
        const ProgramSource source = effect_source(code, bullets);
        const Result<ShaderProgram> program = build_program(gl_, source);
        if (!program) {
            const auto ours =
                std::count(source.fragment.begin(), source.fragment.end() - std::ssize(code), '\n');
            return failure(shader_error(program.error().cause, code, static_cast<int>(ours)));
        }
        shader->programs[bullets ? 1 : 0] = *program;
    }
    if (Result<void> listed = list_uniforms(*shader, code); !listed) return listed;
    if (shader->texture_count > 0)
        shader->clear_texture = std::make_shared<const Texture>(gl_, 1, 1, PackedColour{}, Sampling::nearest);
    shaders_[name.bits()] = shader;
    return {};
}

std::shared_ptr<const EffectShader> EffectShaders::find(Name name) {
    if (const auto found = shaders_.find(name.bits()); found != shaders_.end()) return found->second;
    for (const ReadyShader& ready : ready_shaders())
        if (ready.name == name && add(name, ready.code)) return shaders_[name.bits()];
    return nullptr;
}

void EffectShaders::bind(const ShaderEffect& effect, BoundEffect& bound) {
    bound.shader = find(effect.shader);
    if (!bound.shader) bound.shader = find(missing_shader);
    if (!bound.shader) return;
    bound.numbers.assign(bound.shader->number_count, 0);
    bound.textures.assign(bound.shader->texture_count, nullptr);
    for (const ShaderEffect::Uniform& given : effect.uniforms) {
        const UniformSlot* slot = bound.shader->uniform(given.name);
        if (slot == nullptr || slot->components == 0) continue;
        const std::size_t room = static_cast<std::size_t>(slot->components) * slot->count;
        std::copy_n(given.numbers.data(), std::min(given.numbers.size(), room), &bound.numbers[slot->first]);
    }
}

const ShaderProgram& use_effect(const GlFunctions& gl, const BoundEffect& effect, bool bullets) {
    const EffectShader& shader = *effect.shader;
    const std::size_t which = bullets ? 1 : 0;
    gl.UseProgram(shader.programs[which].name);
    for (const UniformSlot& slot : shader.uniforms) {
        if (slot.components > 0) {
            send_numbers(gl, slot, slot.locations[which], &effect.numbers[slot.first]);
            continue;
        }
        const SharedTexture& given = effect.textures[slot.first];
        const int unit = first_effect_unit + static_cast<int>(slot.first);
        gl.Uniform1i(slot.locations[which], unit);
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        gl.BindTexture(GL_TEXTURE_2D, (given ? given : shader.clear_texture)->name());
    }
    gl.ActiveTexture(GL_TEXTURE0);
    return shader.programs[which];
}

}  // namespace shmup::detail
