#include <algorithm>
#include <utility>

#include "view.hpp"

namespace sidescroller {

void View::react(const Game& game) {
    particles_.step();
    red_flash_ = std::max(red_flash_ - 1, 0);
    for (ConditionLabel& label : labels_) ++label.age;
    std::erase_if(labels_, [](const ConditionLabel& label) { return label.age > label_ticks; });
    if (game.world.tick() == 0) drop_effects();
    if (!checkpoint_) checkpoint_ = game.checkpoint;

    audio_.set_listener({.view = game.world.playfield().rect(), .range = 100});
    const auto explode = [&](Name sound, Vektor2D place) {
        audio_.play_at(sound, place);
        particles_.explode({.position = place,
                            .scale = 1.5F,
                            .colour = gold,
                            .spark_speed = 9,
                            .gravity = {0, -0.25},
                            .has_shockwave = false,
                            .fireball_look = "explosion"});
    };
    const WorldEvents& events = game.world.events();
    for (const ActorCondition& event : events.conditions) {
        if (event.actor.faction == heroes) react_to_condition(event);
    }
    for (const Volley& volley : events.volleys)
        audio_.play_at(volley.faction == heroes ? "shot" : "enemy_shot", volley.position);
    for (const WallHit& hit : events.walls)
        particles_.spawn({.position = hit.point, .count = 6, .lifetime = 14, .colour = mint});
    for (const Piece& crate : events.broken_walls) explode("explosion", crate.bounds.centre());
    for (const Actor& actor : game.world.actors()) {
        if (actor.ticks_since_hurt() == 0) audio_.play_at("hit", actor.position);
    }
    for (const Death& death : events.deaths) {
        if (death.actor.faction == items) {
            audio_.play_at("pickup", death.actor.position);
            particles_.spawn(
                {.position = death.actor.position, .speed = 4, .lifetime = 22, .size = 4, .colour = gold});
        } else {
            explode(death.actor.faction == heroes ? "death" : "explosion", death.actor.position);
        }
    }
    for (const Touch& touch : events.touches) {
        const bool lit = touch.attacker.type == "checkpoint" &&
                         std::exchange(checkpoint_, game.checkpoint) != game.checkpoint;
        if (!lit && touch.attacker.type != "goal") continue;
        audio_.play_at(lit ? "checkpoint" : "goal", touch.victim.position);
        particles_.spawn({.position = touch.victim.position,
                          .count = 50,
                          .speed = 8,
                          .lifetime = 60,
                          .size = 5,
                          .colour = mint});
    }
}

void View::react_to_condition(const ActorCondition& event) {
    if (event.condition == Condition::jumped) {
        audio_.play("jump");
        return;
    }
    std::erase_if(labels_,
                  [&](const ConditionLabel& label) { return label.event.condition == event.condition; });
    labels_.push_back({event});
    if (!event.is_landing()) return;
    audio_.play(event.hard ? "hard_landing" : "landing");
    if (event.hard) red_flash_ = flash_ticks;
    particles_.spawn({.position = event.position,
                      .count = event.hard ? 16 : 5,
                      .speed = 2.5F,
                      .angle = 90,
                      .spread = 200,
                      .scatter = 10,
                      .scale = 0.6F,
                      .growth = 2,
                      .colour = rgb(0xA0C8D8, 0.4F),
                      .look = "smoke"});
}

void View::drop_effects() {
    particles_.clear();
    checkpoint_.reset();
    labels_.clear();
    red_flash_ = 0;
}

}  // namespace sidescroller
