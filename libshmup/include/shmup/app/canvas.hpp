#pragma once

#include <span>
#include <string_view>

#include <shmup/app/camera.hpp>
#include <shmup/app/styles.hpp>
#include <shmup/collision/shape.hpp>

namespace shmup {

class Particles;

namespace detail {
struct Graphics;

/// A canvas's place in the picture, whose pixels count from its bottom left.
struct Placement {
    Vektor2D centre{0, 0};  ///< The camera's.
    Vektor2D origin{0, 0};  ///< The pixel at which `centre` shows.
    float scale = 1;        ///< Pixels to a unit.
    Rect clip{};            ///< Whole pixels.
    int layer = 0;

    Vektor2D pixel(Vektor2D point) const { return origin + scale * (point - centre); }
};
}  // namespace detail

/// Draws through one camera, on one layer. It is a small handle from `App::canvas`, good for one frame.
/// Higher layers cover lower ones, across all cameras; on one layer, later covers earlier.
/// What is out of view, or not finite, is skipped.
class Canvas {
public:
    /// The same camera, on another layer. A new canvas is on layer 0.
    [[nodiscard]] Canvas on_layer(int layer) const;
    /// The same layer, through another camera.
    [[nodiscard]] Canvas through(const Camera& camera) const;

    /// What the camera sees.
    Rect view() const;
    /// Where a point shows, in screen units.
    Vektor2D to_screen(Vektor2D point) const;
    Vektor2D from_screen(Vektor2D point) const;
    /// As `App::interpolated`.
    Vektor2D interpolated(Vektor2D previous, Vektor2D current) const;

    /// Covers the whole view.
    void fill(Colour colour) const;
    /// A plain, filled one snaps to pixels, so that neighbours leave no seam.
    void rect(const Rect& region, const Paint& paint = {}, float corner_radius = 0) const;
    void gradient(const Rect& region, Colour bottom, Colour top) const;
    void circle(Vektor2D centre, float radius, const Paint& paint = {}) const;
    /// A point, or any shape too thin to see, is drawn 2 pixels wide.
    void shape(const Collider& collider, const Paint& paint = {}) const;
    /// To be filled, it must be convex.
    void polygon(std::span<const Vektor2D> corners, const Paint& paint = {}) const;

    void line(Vektor2D from, Vektor2D to, const Pen& pen = {}) const;
    void path(std::span<const Vektor2D> points, const Pen& pen = {}) const;
    /// From the angle `from`, anticlockwise by `sweep` degrees.
    void arc(Vektor2D centre, float radius, float from, float sweep, const Pen& pen = {}) const;

    /// A look that was never loaded shows as a magenta box.
    void sprite(Name look, Vektor2D position, const SpriteStyle& style = {}) const;
    void backdrop(Name look, const BackdropStyle& style = {}) const;

    /// UTF-8. A letter that the font lacks, or a bad byte, shows as a box.
    void text(std::string_view text, Vektor2D position, const TextStyle& style = {}) const;
    /// The width of the widest line, and the height from `Anchor::top` to `Anchor::bottom`.
    Vektor2D measure(std::string_view text, const TextStyle& style = {}) const;

    void draw(const Particles& particles) const;

private:
    friend class App;
    explicit Canvas(detail::Graphics& graphics, const Camera& camera);

    detail::Graphics* graphics_;
    detail::Placement place_;
};

}  // namespace shmup
