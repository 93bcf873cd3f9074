#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include <shmup/app/camera.hpp>
#include <shmup/app/shader_effect.hpp>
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

/// Maps a canvas's units to the picture's pixels, which count from its bottom left. Those pixels leave out
/// the camera's rotation, which the vertex shader adds.
struct Placement {
    Vektor2D centre{0, 0};  ///< The camera's centre, in the world.
    Vektor2D origin{0, 0};  ///< The pixel at which `centre` shows.
    float scale = 1;        ///< Pixels for each unit.
    Rect clip{};            ///< The bounds of the pixels that can show.
    int layer = 0;
    Rect viewport{};      ///< In whole pixels. It equals `clip` unless the camera is rotated.
    Vektor2D turn{1, 0};  ///< Where +x points once pixels are rotated about `origin`.
    int target = -1;      ///< An index into the frame's render targets, or -1 for the screen.
    int effect = -1;      ///< An index into the frame's shader effects, or -1 for none.
    bool whole_pixels = false;
    bool sorts_by_y = false;
    std::optional<float> sort_y{};

    Vektor2D pixel(Vektor2D point) const { return origin + scale * (point - centre); }
    Vektor2D point(Vektor2D pixel) const { return centre + (pixel - origin) / scale; }
    bool rotated() const { return turn != Vektor2D(1, 0); }
    /// For drawing something that stands at `y`.
    Placement standing_at(float y) const {
        Placement place = *this;
        if (sorts_by_y && !sort_y) place.sort_y = y;
        return place;
    }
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
    /// The same canvas, with sprites drawn through a shader: those of actors, bullets and tiles too.
    [[nodiscard]] Canvas with_shader(const ShaderEffect& effect) const;
    /// The same canvas, for a top-down view in which what stands lower is in front. Sprites and tile objects
    /// stand at their positions, and actors, rectangles, circles and shapes at their lowest points. With `y`,
    /// all that is drawn stands there. A layer's sorted things take the place of the first one drawn.
    [[nodiscard]] Canvas sorted_by_y(std::optional<float> y = {}) const;

    /// What the camera sees or, if it is rotated, the bounds of that.
    Rect view() const;
    /// Where a point shows, in screen units.
    Vektor2D to_screen(Vektor2D point) const;
    Vektor2D from_screen(Vektor2D point) const;
    /// A position between the last two ticks, as `App::interpolated` gives it.
    Vektor2D interpolated(Vektor2D previous, Vektor2D current) const;
    Vektor2D interpolated(const Actor& actor) const;

    /// Covers the whole view.
    void fill(Colour colour) const;
    /// Replaces the whole view's pixels, without blending. By default it empties a render target.
    void clear(Colour colour = {0, 0, 0, 0}) const;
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
    /// Fills the region with a sprite as a nine-slice panel. Corners that would not fit shrink.
    void panel(Name look, const Rect& region, const PanelStyle& style = {}) const;

    /// Draws UTF-8 text. A letter that the font lacks, or a bad byte, shows as a box.
    void text(std::string_view text, Vektor2D position, const TextStyle& style = {}) const;
    /// The width of the widest line, and the height from `Anchor::top` to `Anchor::bottom`.
    Vektor2D measure(std::string_view text, const TextStyle& style = {}) const;

    /// Draws the world's terrain as shapes, then its actors, then its projectiles.
    void draw(const World& world, ActorRule rule = {}) const;
    void draw(const World& world, ActorRule rule, BulletRule bullet_rule) const;
    /// Draws the oldest first, so that newer actors are on top.
    void draw_actors(const World& world, ActorRule rule = {}) const;
    void draw(const Particles& particles) const;
    /// Draws lasers, then bullets, with one draw call for each texture. One that has no sprite is drawn as
    /// its shape.
    void draw(const Projectiles& projectiles, const BulletStyle& style = {}) const;
    /// With a rule, bullets are drawn one by one, oldest first, as sprites are.
    void draw(const Projectiles& projectiles, const BulletStyle& style, BulletRule rule) const;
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

    /// Passes all that lies under this point of the drawing order, within the viewport, through a shader.
    void post_process(const ShaderEffect& effect) const;
    /// Draws this layer apart, and passes it through a shader before it covers the layers below.
    void post_process_layer(const ShaderEffect& effect) const;
    /// Has `draw` called at this point of the drawing order, to make OpenGL calls. The viewport is set, there
    /// is a cleared depth buffer, and any state may be left changed. It is called later, by `App::next_frame`
    /// and by each screenshot, so what it refers to must last until then. It must not call the `App`.
    void draw_gl(std::function<void()> draw) const;

private:
    friend class App;
    explicit Canvas(detail::Graphics& graphics, const Camera& camera, int target = -1);

    void draw_by_rule(const Projectiles& projectiles, const BulletStyle& style, BulletRule rule) const;

    detail::Graphics* graphics_;
    detail::Placement place_;
};

}  // namespace shmup
