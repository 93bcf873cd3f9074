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
struct BulletView;
struct Level;
struct LevelObject;

/// How an actor is about to be drawn. By default it is interpolated between its last two positions, shows its
/// current frame, flashes if it was just hurt, and blinks while it is invulnerable.
struct ActorDrawing {
    Name look{};
    Vektor2D position{0, 0};
    SpriteStyle style{};
    Colour colour{};  ///< The colour of its shape, which is drawn if no sprite has its look's name.
    int layer = 0;
};

/// Called for each actor. It may change the drawing, draw more of its own, or return false to leave the actor
/// out.
using ActorRule = FunctionRef<bool(const Actor&, ActorDrawing&)>;

/// How a bullet is about to be drawn. By default it is interpolated, has its own tint, scale and fade, and
/// has an angle if its sprite has a `facing` or, with no sprite, if its shape turns.
struct BulletDrawing {
    Name look{};
    Vektor2D position{0, 0};
    SpriteStyle style{};
    Colour colour{};  ///< The colour of its shape, which is drawn if no sprite has its look's name.
    int layer = 0;
};

/// Called for each bullet, as an `ActorRule` is for each actor. It does not see lasers.
using BulletRule = FunctionRef<bool(const BulletView&, BulletDrawing&)>;

namespace detail {
struct Graphics;

/// Maps a canvas's units to the picture's pixels, which count from its bottom left.
struct Placement {
    Vektor2D centre{0, 0};  ///< The camera's centre, in the world.
    Vektor2D origin{0, 0};  ///< The pixel at which `centre` shows.
    float scale = 1;        ///< Pixels for each unit.
    Rect clip{};            ///< The viewport, in whole pixels.
    int layer = 0;

    Vektor2D pixel(Vektor2D point) const { return origin + scale * (point - centre); }
    Vektor2D point(Vektor2D pixel) const { return centre + (pixel - origin) / scale; }
};
}  // namespace detail

/// Draws through one camera, on one layer. It is a small handle from `App::canvas`, valid for one frame.
/// Higher layers cover lower ones, across all cameras; on one layer, what is drawn later is on top.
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
    /// A position between the last two ticks, as `App::interpolated` gives it.
    Vektor2D interpolated(Vektor2D previous, Vektor2D current) const;
    Vektor2D interpolated(const Actor& actor) const;

    /// Covers the whole view.
    void fill(Colour colour) const;
    /// A filled rectangle with no halo and square corners snaps to pixels, so that neighbours leave no seam.
    void rect(const Rect& region, const Paint& paint = {}, float corner_radius = 0) const;
    /// A health bar or other meter: a faint track, filled from the left by `share`, which is 0 to 1.
    void bar(const Rect& region, float share, const Paint& paint = {}) const;
    void gradient(const Rect& region, Colour bottom, Colour top) const;
    void circle(Vektor2D centre, float radius, const Paint& paint = {}) const;
    /// A point, or any shape too thin to see, is drawn 2 pixels wide.
    void shape(const Collider& collider, const Paint& paint = {}) const;
    /// A filled polygon must be convex.
    void polygon(std::span<const Vektor2D> corners, const Paint& paint = {}) const;

    void line(Vektor2D from, Vektor2D to, const Pen& pen = {}) const;
    void path(std::span<const Vektor2D> points, const Pen& pen = {}) const;
    /// The arc starts at the angle `from`, and runs anticlockwise for `sweep` degrees.
    void arc(Vektor2D centre, float radius, float from, float sweep, const Pen& pen = {}) const;

    /// A look that was never loaded shows as a magenta box.
    void sprite(Name look, Vektor2D position, const SpriteStyle& style = {}) const;
    /// The unscaled size of one frame. It is empty for a look that was never loaded.
    std::optional<Vektor2D> sprite_size(Name look) const;
    void backdrop(Name look, const BackdropStyle& style = {}) const;

    /// Draws UTF-8 text. A letter that the font lacks, or a bad byte, shows as a box.
    void text(std::string_view text, Vektor2D position, const TextStyle& style = {}) const;
    /// The width of the widest line, and the height from `Anchor::top` to `Anchor::bottom`.
    Vektor2D measure(std::string_view text, const TextStyle& style = {}) const;

    /// Draws the world's terrain as shapes, then its actors, then its projectiles.
    void draw(const World& world, ActorRule rule = {}, BulletRule bullet_rule = {}) const;
    /// Draws the oldest first, so that newer actors are on top.
    void draw_actors(const World& world, ActorRule rule = {}) const;
    void draw(const Particles& particles) const;
    /// Draws lasers, then bullets, with one draw call for each texture. One that has no sprite is drawn as
    /// its shape. With a rule, bullets are drawn one by one, oldest first, as sprites are.
    void draw(const Projectiles& projectiles, const BulletStyle& style = {}, BulletRule rule = {}) const;
    void draw(const Terrain& terrain, const TerrainStyle& style = {}) const;

    /// Draws all of a map's layers. Call `App::load_pictures` first. `tick` plays its animated tiles.
    void draw(const Level& level, std::int64_t tick = 0) const;
    /// Draws one of `level.layers`, so that actors can go between them.
    void draw_layer(const Level& level, std::size_t layer, std::int64_t tick = 0) const;
    /// Draws a tile object's picture, wherever the game has moved it to.
    void draw_object(const Level& level, const LevelObject& object, Vektor2D position,
                     std::int64_t tick = 0) const;

    /// A debug overlay, with the outline of everything that collides.
    /// For a world, bodies are in white, hurt shapes (hurtboxes) in red, graze shapes in yellow and
    /// projectiles in green.
    void draw_hitboxes(const World& world) const;
    void draw_hitboxes(const Projectiles& projectiles) const;
    void draw_hitboxes(const Terrain& terrain) const;

private:
    friend class App;
    explicit Canvas(detail::Graphics& graphics, const Camera& camera);

    void draw_by_rule(const Projectiles& projectiles, const BulletStyle& style, BulletRule rule) const;

    detail::Graphics* graphics_;
    detail::Placement place_;
};

}  // namespace shmup
