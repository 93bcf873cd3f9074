#pragma once

#include <shmup/app/audio.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/timeline/event_ledger.hpp>

#include "game.hpp"

namespace tanks {

/// Something in a match that is heard or seen once, however often a rollback repeats its tick.
struct Cue {
    enum class Kind : std::uint8_t { shot, bounce, impact, crumble, explosion };

    Kind kind = Kind::shot;
    Faction faction{};
    Vektor2D position{0, 0};
    float angle = 0;
    VoiceId voice{};

    /// A corrected input moves a tank a little, and its cues with it.
    bool operator==(const Cue& other) const {
        return kind == other.kind && faction == other.faction &&
               glm::distance(position, other.position) < 0.9F * cell_size;
    }
};

/// A correction can move a cue by as many ticks as are predicted.
inline constexpr EventLedgerOptions cue_tolerance{.tolerance = 15};

/// Call it after each step, first or repeated. It passes on the cues that the ledger has not had yet.
inline void note_cues(const Game& game, EventLedger<Cue>& ledger, FunctionRef<void(Cue&)> on_new) {
    using Kind = Cue::Kind;
    const auto note = [&](const Cue& cue) {
        if (Cue* fresh = ledger.note(cue)) on_new(*fresh);
    };
    const WorldEvents& events = game.world.events();
    ledger.begin_tick(game.world.tick() - 1);
    for (const Volley& volley : events.volleys) note({Kind::shot, volley.faction, volley.position});
    for (const WallHit& wall : events.walls)
        note({wall.bounced ? Kind::bounce : Kind::impact, wall.bullet.faction, wall.point,
              angle_of(wall.normal)});
    for (const Piece& wall : events.broken_walls) note({Kind::crumble, {}, wall.bounds.centre()});
    for (const Death& death : events.deaths)
        note({Kind::explosion, death.actor.faction, death.actor.position, death.actor.angle});
}

}  // namespace tanks
