#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <shmup/app/camera.hpp>
#include <shmup/app/styles.hpp>
#include <shmup/base/function_ref.hpp>
#include <shmup/collision/shape.hpp>

namespace shmup {

class Actor;
class Particles;
class Projectiles;
class Terrain;
class World;
struct Level;
struct LevelObject;

/// How an actor is about to be drawn: between its last two places, on its frame, flashing if it was just
/// hurt and blinking while it is invulnerable.
struct ActorDrawing {
    Name look{};
    Vektor2D position{0, 0};
    SpriteStyle style{};
    Colour colour{};  ///< Of its shape, which is drawn if its look is no sprite.
    int layer = 0;
};

/// May change the drawing, draw more of its own, or return false to leave the actor out.
using ActorRule = FunctionRef<bool(const Actor&, ActorDrawing&)>;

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
    Vektor2D point(Vektor2D pixel) const { return centre + (pixel - origin) / scale; }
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
    Vektor2D interpolated(const Actor& actor) const;

    /// Covers the whole view.
    void fill(Colour colour) const;
    /// A plain, filled one snaps to pixels, so that neighbours leave no seam.
    void rect(const Rect& region, const Paint& paint = {}, float corner_radius = 0) const;
    /// A meter: a faint track, filled from the left by `share`, 0 to 1.
    void bar(const Rect& region, float share, const Paint& paint = {}) const;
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
    /// A frame's size, unscaled. Nothing for a look that was never loaded.
    std::optional<Vektor2D> sprite_size(Name look) const;
    void backdrop(Name look, const BackdropStyle& style = {}) const;

    /// UTF-8. A letter that the font lacks, or a bad byte, shows as a box.
    void text(std::string_view text, Vektor2D position, const TextStyle& style = {}) const;
    /// The width of the widest line, and the height from `Anchor::top` to `Anchor::bottom`.
    Vektor2D measure(std::string_view text, const TextStyle& style = {}) const;

    /// Its terrain as shapes, its actors, then its projectiles.
    void draw(const World& world, ActorRule rule = {}) const;
    /// Oldest first.
    void draw_actors(const World& world, ActorRule rule = {}) const;
    void draw(const Particles& particles) const;
    /// Lasers, then bullets: all of one texture in one draw call. Those whose look is no sprite are shapes.
    void draw(const Projectiles& projectiles, const BulletStyle& style = {}) const;
    void draw(const Terrain& terrain, const TerrainStyle& style = {}) const;

    /// All of a map's layers, after `App::load_pictures`. `tick` plays its animated tiles.
    void draw(const Level& level, std::int64_t tick = 0) const;
    /// One of `level.layers`, so that actors can go between them.
    void draw_layer(const Level& level, std::size_t layer, std::int64_t tick = 0) const;
    /// A tile object's picture, wherever the game has moved it to.
    void draw_object(const Level& level, const LevelObject& object, Vektor2D position,
                     std::int64_t tick = 0) const;

    /// The overlay: outlines of what collides.
    /// A world's has bodies in white, hurt shapes in red, graze shapes in yellow and projectiles in green.
    void draw_hitboxes(const World& world) const;
    void draw_hitboxes(const Projectiles& projectiles) const;
    void draw_hitboxes(const Terrain& terrain) const;

private:
    friend class App;
    explicit Canvas(detail::Graphics& graphics, const Camera& camera);

    detail::Graphics* graphics_;
    detail::Placement place_;
};

}  // namespace shmup
