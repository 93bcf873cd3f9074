#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <shmup/math/vektor2d.hpp>

namespace shmup::detail {

struct GlFunctions;

enum class Sampling : std::uint8_t {
    nearest,
    smooth,
    mipmapped,  ///< Smooth, and not grainy when shrunk to less than half.
};

/// A picture on the GPU. Its texture coordinates count from its top left.
class Texture {
public:
    /// `rgba` is not premultiplied, and has its top row first.
    Texture(const GlFunctions& gl, int width, int height, std::span<const std::uint8_t> rgba,
            Sampling sampling);
    /// A clear square for glyphs.
    Texture(const GlFunctions& gl, int side);
    /// A picture to draw into, whose pixels are undefined. Its coordinates count from its bottom left.
    Texture(const GlFunctions& gl, Vektor2D size, Sampling sampling);
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture();

    /// Fills part of the texture with white, of one opacity for each pixel.
    void write(int left, int top, int width, int height, std::span<const std::uint8_t> values) const;

    unsigned name() const { return name_; }
    Vektor2D size() const { return size_; }
    bool opaque() const { return opaque_; }
    bool smooth() const { return smooth_; }

private:
    void create(int shrinking, int growing);

    const GlFunctions& gl_;
    unsigned name_ = 0;
    Vektor2D size_;
    bool opaque_ = false;
    bool smooth_ = false;
};

using SharedTexture = std::shared_ptr<const Texture>;

/// The most pixels that the driver takes on a side.
int largest_texture(const GlFunctions& gl);

}  // namespace shmup::detail
