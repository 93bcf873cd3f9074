#pragma once

#include <cstdint>
#include <vector>

#include <shmup/app/colour.hpp>
#include <shmup/base/name.hpp>
#include <shmup/math/random.hpp>

namespace shmup {

/// What a particle with no sprite looks like. All of them add light.
enum class ParticleShape : std::uint8_t {
    glow,    ///< A soft spot.
    streak,  ///< A spark, drawn out along its velocity.
    ring     ///< Give it a `growth`, for a shock wave.
};

/// Particles thrown out together.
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
};

struct ParticleOptions {
    int max_particles = 4096;
    std::uint64_t seed = 1;
};

/// Effects that are seen and touch nothing. They have their own random numbers, so they belong to a
/// game's view and never change its state. Drawn by `Canvas::draw`.
class Particles {
public:
    Particles() : Particles(ParticleOptions{}) {}
    explicit Particles(const ParticleOptions& options);

    /// Returns how many fitted.
    int spawn(const Burst& burst);
    /// Once a tick.
    void step();
    void clear() { particles_.clear(); }
    int size() const { return static_cast<int>(particles_.size()); }

    /// The effects' stream, for a view's other whims: screen shake, a sound's pitch.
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
