#include "app/render/texture.hpp"

#include <vector>

#include "app/render/gl_functions.hpp"

namespace shmup::detail {

Texture::Texture(const GlFunctions& gl, int width, int height, std::span<const std::uint8_t> rgba,
                 Sampling sampling)
    : gl_(gl), size_(width, height), opaque_(true) {
    // Premultiplied, so that filtering drags no colour out of clear pixels.
    std::vector<std::uint8_t> pixels(rgba.begin(), rgba.end());
    for (std::size_t at = 0; at + 3 < pixels.size(); at += 4) {
        const int alpha = pixels[at + 3];
        if (alpha == 255) continue;
        opaque_ = false;
        for (std::size_t i = at; i < at + 3; ++i)
            pixels[i] = static_cast<std::uint8_t>((pixels[i] * alpha + 127) / 255);
    }
    const int filter = sampling == Sampling::nearest ? GL_NEAREST : GL_LINEAR;
    create(sampling == Sampling::mipmapped ? GL_LINEAR_MIPMAP_NEAREST : filter, filter);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    if (sampling != Sampling::mipmapped) return;
    // Coarser mipmaps than these would mix neighbouring sprites of an atlas.
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 2);
    gl.GenerateMipmap(GL_TEXTURE_2D);
}

Texture::Texture(const GlFunctions& gl, int side) : gl_(gl), size_(side, side) {
    create(GL_LINEAR, GL_LINEAR);
    const std::vector<std::uint8_t> zeros(static_cast<std::size_t>(side) * side * 4);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, zeros.data());
}

Texture::Texture(const GlFunctions& gl, Vektor2D size, Sampling sampling) : gl_(gl), size_(size) {
    const int filter = sampling == Sampling::nearest ? GL_NEAREST : GL_LINEAR;
    create(filter, filter);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<int>(size.x), static_cast<int>(size.y), 0, GL_RGBA,
                  GL_UNSIGNED_BYTE, nullptr);
}

Texture::~Texture() {
    gl_.DeleteTextures(1, &name_);
}

void Texture::create(int shrinking, int growing) {
    smooth_ = growing == GL_LINEAR;
    gl_.GenTextures(1, &name_);
    gl_.BindTexture(GL_TEXTURE_2D, name_);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinking);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, growing);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl_.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

void Texture::write(int left, int top, int width, int height, std::span<const std::uint8_t> values) const {
    // One channel would do with a texture swizzle, which WebGL lacks.
    std::vector<std::uint8_t> pixels(4 * values.size());
    for (std::size_t at = 0; at < pixels.size(); ++at) pixels[at] = values[at / 4];
    gl_.BindTexture(GL_TEXTURE_2D, name_);
    gl_.TexSubImage2D(GL_TEXTURE_2D, 0, left, top, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
}

int largest_texture(const GlFunctions& gl) {
    GLint side = 0;
    gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

}  // namespace shmup::detail
