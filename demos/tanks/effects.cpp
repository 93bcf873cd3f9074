#include "view.hpp"

namespace tanks {

void View::react(const Game& game, Audio& audio) {
    audio.set_listener({.view = game.world.playfield().rect()});
    note_cues(game, ledger_, [&](Cue& cue) { show(cue, game, audio); });
}

void View::step(const Game& game, Audio& audio, std::int64_t confirmed_tick) {
    particles_.step();
    shake_.step();
    for (const Cue& undone : ledger_.settle(confirmed_tick)) {
        audio.stop(undone.voice);
        std::erase_if(decals_, [&](const Decal& decal) {
            return decal.look == "scorch" && decal.position == undone.position;
        });
    }
    for (const Actor& actor : game.world.actors()) {
        const bool rolls = !actor.mount.parent && actor.position != actor.previous_position();
        if (rolls && actor.age() % 6 == 0) decals_.push_back({"tracks", actor.position, actor.angle});
    }
    while (decals_.size() > max_decals) decals_.pop_front();
}

void View::show(Cue& cue, const Game& game, Audio& audio) {
    const Vektor2D place = cue.position;
    switch (cue.kind) {
        case Cue::Kind::shot:
            cue.voice = audio.play_at("shot", place);
            particles_.spawn({.position = place, .count = 1, .speed = 0, .lifetime = 7, .look = "flash"});
            break;
        case Cue::Kind::bounce: cue.voice = audio.play_at("bounce", place); [[fallthrough]];
        case Cue::Kind::impact:
            particles_.spawn({.position = place,
                              .angle = cue.angle,
                              .spread = 140,
                              .lifetime = 18,
                              .size = 2,
                              .colour = colour_of(game, cue.faction),
                              .shape = ParticleShape::streak});
            break;
        case Cue::Kind::crumble:
            cue.voice = audio.play_at("crumble", place);
            particles_.spawn({.position = place,
                              .count = 16,
                              .speed = 1.2F,
                              .scatter = 26,
                              .lifetime = 50,
                              .growth = 2,
                              .spin = 2,
                              .colour = rgb(0xB07850, 0.8F),
                              .look = "smoke"});
            break;
        case Cue::Kind::explosion:
            cue.voice = audio.play_at("explosion", place);
            particles_.explode({.position = place,
                                .scale = 1.7F,
                                .colour = colour_of(game, cue.faction),
                                .sparks = 40,
                                .fireball_look = "explosion",
                                .shockwave_look = "shockwave"});
            decals_.push_back({"scorch", place, cue.angle});
            shake_.start(6);
    }
}

}  // namespace tanks
