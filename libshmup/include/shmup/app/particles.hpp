#pragma once

#include <cstdint>
#include <vector>

#include <shmup/app/colour.hpp>
#include <shmup/base/name.hpp>
#include <shmup/math/random.hpp>

namespace shmup {

/// What a particle with no sprite looks like. All of them are blended additively.
enum class ParticleShape : std::uint8_t {
    glow,    ///< A soft spot.
    streak,  ///< A spark, drawn out along its velocity.
    ring     ///< Give it a `growth`, for a shock wave.
};

/// A group of particles that are emitted together.
struct Burst {
    Vektor2D position{0, 0};
    int count = 12;
    float speed = 3;       ///< Units a tick.
    float angle = 0;       ///< The middle of the cone.
    float spread = 360;    ///< Degrees from side to side of the cone.
    float scatter = 0;     ///< The radius in which they start.
    Vektor2D drift{0, 0};  ///< Added to each one's velocity.
    Vektor2D gravity{0, 0};
    float drag = 0.05F;  ///< The share of its velocity that each loses a tick.
    int lifetime = 30;   ///< Ticks.
    float size = 3;      ///< A shape's radius.
    float scale = 1;     ///< A sprite's scale.
    float growth = 1;    ///< Its size at the end over its size at the start.
    float spin = 0;      ///< The most degrees a tick, either way. Spinning sprites start at any angle.
    /// Each one's speed, lifetime and size are less than those above by a random share up to this.
    float variety = 0.5F;
    Colour colour{};
    /// Each one's colour moves towards this, by its alpha, as it ages.
    Colour cools_to{1, 1, 1, 0};
    bool fades = true;
    ParticleShape shape = ParticleShape::glow;
    Name look{};  ///< A sprite in place of the shape, animated by the particle's age.

    /// A preset: short streaks that fly out in all directions and slow down quickly.
    static Burst sparks(Vektor2D position, int count, float speed, Colour colour = {});
    /// A preset: one ring that grows to `scale` and fades. With no sprite, scale 1 is a radius of 60.
    static Burst shockwave(Vektor2D position, float scale, Colour colour = {}, Name look = {});
};

/// A ready-made explosion for `Particles::explode`: a fireball, a shock wave and sparks.
struct ExplosionSpec {
    Vektor2D position{0, 0};
    float scale = 1;                ///< The size of the fireball and of the shock wave.
    Colour colour = rgb(0xFFD23C);  ///< Colours everything but a fireball's sprite.
    int sparks = 24;
    float spark_speed = 7;
    Vektor2D gravity{0, 0};  ///< Pulls only the sparks.
    bool has_shockwave = true;
    Name fireball_look{};   ///< A sprite that plays for 28 ticks. Default: a glow.
    Name shockwave_look{};  ///< A sprite. Default: a ring.
};

struct ParticleOptions {
    int max_particles = 4096;
    std::uint64_t seed = 1;
};

/// A pool of particles, which are drawn and never collide. They have their own random numbers, so they belong
/// to a game's view and never change its state. Drawn by `Canvas::draw`.
class Particles {
public:
    Particles() : Particles(ParticleOptions{}) {}
    explicit Particles(const ParticleOptions& options);

    /// These return how many particles were added, which is fewer than asked for when the pool is full.
    int spawn(const Burst& burst);
    int explode(const ExplosionSpec& explosion);
    /// Call it once a tick.
    void step();
    void clear() { particles_.clear(); }
    int size() const { return static_cast<int>(particles_.size()); }

    /// The particles' random numbers. A view may use them for its other effects, such as a sound's pitch.
    Random& random() { return random_; }

private:
    friend class Canvas;

    struct Particle {
        Vektor2D position, previous, velocity, gravity;
        float drag, size, growth, angle, spin;
        int age, lifetime;
        Colour colour, cools_to;
        Name look;
        ParticleShape shape;
        bool fades;
    };

    std::vector<Particle> particles_;
    int capacity_;
    Random random_;
};

}  // namespace shmup
