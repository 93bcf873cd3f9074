#include <algorithm>

#include <shmup/app/canvas.hpp>
#include <shmup/app/particles.hpp>
#include <shmup/math/angles.hpp>

namespace shmup {

Particles::Particles(const ParticleOptions& options)
    : capacity_(std::max(options.max_particles, 0)), random_(options.seed) {
    particles_.reserve(capacity_);
}

int Particles::spawn(const Burst& burst) {
    const int count = std::clamp(burst.count, 0, capacity_ - size());
    const auto either_way = [&](float most) { return most * random_.real(-1, 1); };
    const auto varied = [&] {
        return 1 - std::min(std::max(0.0F, burst.variety), 1.0F) * random_.real(0, 1);
    };
    for (int i = 0; i < count; ++i) {
        const Vektor2D aside = from_angle(either_way(180));
        const Vektor2D position = burst.position + aside * (burst.scatter * std::sqrt(random_.real(0, 1)));
        const Vektor2D heading = from_angle(burst.angle + either_way(burst.spread / 2));
        particles_.push_back({.position = position,
                              .previous = position,
                              .velocity = burst.drift + burst.speed * varied() * heading,
                              .gravity = burst.gravity,
                              .drag = burst.drag,
                              .size = (burst.look ? burst.scale : burst.size) * varied(),
                              .growth = burst.growth,
                              .angle = burst.spin != 0 ? either_way(180) : 0,
                              .spin = either_way(burst.spin),
                              .age = 0,
                              .lifetime = std::max(static_cast<int>(burst.lifetime * double{varied()}), 1),
                              .colour = burst.colour,
                              .cools_to = burst.cools_to,
                              .look = burst.look,
                              .shape = burst.shape,
                              .fades = burst.fades});
    }
    return count;
}

Burst Burst::sparks(Vektor2D position, int count, float speed, Colour colour) {
    return {.position = position,
            .count = count,
            .speed = speed,
            .drag = 0.08F,
            .lifetime = 24,
            .size = 2,
            .variety = 0.7F,
            .colour = colour,
            .shape = ParticleShape::streak};
}

Burst Burst::shockwave(Vektor2D position, float scale, Colour colour, Name look) {
    constexpr float total_growth = 8;
    return {.position = position,
            .count = 1,
            .speed = 0,
            .lifetime = 22,
            .size = 60 * scale / total_growth,
            .scale = scale / total_growth,
            .growth = total_growth,
            .variety = 0,
            .colour = colour,
            .shape = ParticleShape::ring,
            .look = look};
}

int Particles::explode(const ExplosionSpec& explosion) {
    const bool animated = static_cast<bool>(explosion.fireball_look);  // An animation fades by itself.
    int added = spawn({.position = explosion.position,
                       .count = 1,
                       .speed = 0,
                       .lifetime = 28,
                       .size = 14 * explosion.scale,
                       .scale = explosion.scale,
                       .variety = 0,
                       .colour = animated ? Colour{} : explosion.colour,
                       .fades = !animated,
                       .look = explosion.fireball_look});
    if (explosion.has_shockwave) {
        added += spawn(Burst::shockwave(explosion.position, explosion.scale, explosion.colour,
                                        explosion.shockwave_look));
    }
    return added + spawn({.position = explosion.position,
                          .count = explosion.sparks,
                          .speed = explosion.spark_speed,
                          .gravity = explosion.gravity,
                          .lifetime = 40,
                          .colour = explosion.colour,
                          .shape = ParticleShape::streak});
}

void Particles::step() {
    for (Particle& particle : particles_) {
        particle.previous = particle.position;
        particle.position += particle.velocity;
        particle.velocity = (1 - particle.drag) * particle.velocity + particle.gravity;
        particle.angle += particle.spin;
        particle.age += 1;
    }
    std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.lifetime; });
}

void Canvas::draw(const Particles& particles) const {
    const float lag = 1 - interpolated({0, 0}, {1, 0}).x;
    const auto draw_one = [&](const Particles::Particle& particle) {
        const float life =
            std::max(static_cast<float>(particle.age) - lag, 0.0F) / static_cast<float>(particle.lifetime);
        const Vektor2D position = interpolated(particle.previous, particle.position);
        const float size = particle.size * (1 + (particle.growth - 1) * life * (2 - life));
        Colour colour = particle.colour.mixed(particle.cools_to, life * particle.cools_to.alpha);
        colour.alpha = particle.colour.alpha * (particle.fades ? 1 - life * life : 1);
        if (particle.look) {
            SpriteStyle style{.scale = {size, size}, .age = particle.age, .tint = colour};
            if (particle.spin != 0) style.angle = particle.angle - lag * particle.spin;
            sprite(particle.look, position, style);
        } else if (particle.shape == ParticleShape::streak) {
            line(position - 3.0F * particle.velocity, position, {colour, 0.6F * size, size, true});
        } else if (particle.shape == ParticleShape::ring) {
            circle(position, size, {colour, 1 + 3 * (1 - life), 6, true});
        } else {
            circle(position, 0.4F * size, {colour, {}, 2 * size, true});
        }
    };
    // Sprites first, then shapes, so that a mixture takes two draw calls.
    for (const bool sprites : {true, false})
        for (const Particles::Particle& particle : particles.particles_)
            if (static_cast<bool>(particle.look) == sprites) draw_one(particle);
}

}  // namespace shmup
