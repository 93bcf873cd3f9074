// Power adds up. A ledger replays the tick's hits and touches in order of time, and passes each up the mounts
// to those who bear it. The wounds, and each actor's power and invulnerability afterwards, must be the
// ledger's. Nothing may strike the dead, or damage the invulnerable. Bullets and walls that can be destroyed
// add up too.
//
// There is no tolerance: the ledger makes the same float subtractions in the same order.
#include "invariants.hpp"

namespace shmup::test {
namespace {

class Ledger {
public:
    explicit Ledger(Tick& tick) : tick_(tick) {
        for (const ActorTrack& actor : tick.actors)
            accounts_[actor.id] = {actor.spec->power, actor.spec->invulnerable_ticks};
        for (const GameChanges::Loss& loss : tick.changes.losses) wounds_.push_back(loss);
        count<"power: a wound from World::damage">(!wounds_.empty());
        note_times(-1);
    }

    void enter(const Hit& hit) {
        const ActorTrack* victim = tick_.find(actor_of(hit.target));
        if (!victim) return;
        require_open(*victim, hit.response, hit.time);
        const std::vector<const ActorTrack*> bearers = bearers_of(*victim);
        hurt(*victim, hit.damage, hit.time);
        const bool killed = std::any_of(bearers.begin(), bearers.end(), [&](const ActorTrack* bearer) {
            return accounts_[bearer->id].power <= 0;
        });
        if (killed != hit.killed) tick_.fail("power: a hit's `killed` is wrong", *victim);
    }

    /// The one or two touches of one contact. Both are judged before either does damage.
    void enter(std::span<const Touch> touches) {
        for (const Touch& touch : touches) {
            const ActorTrack *attacker = tick_.find(touch.attacker.id), *victim = tick_.find(touch.victim.id);
            if (!attacker || !victim) return tick_.fail("power: a touch names an actor that was not there");
            if (!is_alive(*attacker)) tick_.fail("power: the dead struck", *attacker);
            require_open(*victim, touch.response, touch.time);
        }
        for (const Touch& touch : touches) hurt(*tick_.find(touch.victim.id), touch.damage, touch.time);
    }

    void balance() {
        const std::span<const Wound> reported = tick_.events.wounds;
        const auto same = [](const GameChanges::Loss& loss, const Wound& wound) {
            return loss.victim == wound.victim.id && loss.power == wound.damage;
        };
        if (!std::equal(wounds_.begin(), wounds_.end(), reported.begin(), reported.end(), same))
            tick_.fail("power: the wounds are not the losses of power", reported.size(), "wounds for",
                       wounds_.size(), "losses");
        for (const ActorTrack& actor : tick_.actors) {
            const Account& account = accounts_[actor.id];
            const bool died = std::any_of(tick_.events.deaths.begin(), tick_.events.deaths.end(),
                                          [&](const Death& death) { return death.actor.id == actor.id; });
            if (died != (account.power <= 0))
                tick_.fail("power: death is not where power ran out", account.power, actor);
            if (!actor.after) continue;
            if (actor.after->power != account.power)
                tick_.fail("power: an actor's does not add up", actor.after->power, "for", account.power,
                           actor);
            if (actor.after->invulnerable_ticks != std::max(account.invulnerable_ticks - 1, 0))
                tick_.fail("power: invulnerability is miscounted", actor);
        }
    }

private:
    struct Account {
        float power = 0;
        int invulnerable_ticks = 0;
    };

    bool is_alive(const ActorTrack& actor) {
        return accounts_[actor.id].power > 0 && (!actor.parent || is_alive(*actor.parent));
    }

    // An invulnerable actor neither bears damage nor passes it on.
    std::vector<const ActorTrack*> bearers_of(const ActorTrack& victim) {
        std::vector<const ActorTrack*> bearers;
        for (const ActorTrack* actor = &victim; actor && accounts_[actor->id].invulnerable_ticks <= 0;) {
            const Bearer bearer = actor->parent ? actor->spec->mount.bearer : Bearer::part;
            if (bearer != Bearer::parent) bearers.push_back(actor);
            actor = bearer == Bearer::part ? nullptr : actor->parent;
        }
        return bearers;
    }

    void require_open(const ActorTrack& victim, Response response, double time) {
        if (!is_alive(victim)) tick_.fail("power: the dead were struck", "at time", time, victim);
        if (response == Response::damage && bearers_of(victim).empty())
            tick_.fail("power: the invulnerable were struck", "at time", time, victim);
    }

    void hurt(const ActorTrack& victim, float damage, double time) {
        if (damage == 0) return;
        for (const ActorTrack* bearer : bearers_of(victim)) {
            Account& account = accounts_[bearer->id];
            account.power -= damage;
            count<"power: healed by a rule">(damage < 0);
            if (damage < 0) continue;
            wounds_.push_back({bearer->id, damage});
            // The end of this tick counts one of these down.
            if (bearer->spec->recovery_ticks > 0)
                account.invulnerable_ticks = bearer->spec->recovery_ticks + 1;
            count<"power: a wound passed up to a parent">(bearer != &victim);
            count<"power: a wound that starts a recovery">(bearer->spec->recovery_ticks > 0);
        }
        note_times(time);
    }

    void note_times(double time) {
        for (ActorTrack& actor : tick_.actors) {
            if (!is_alive(actor)) actor.dead_from = std::min(actor.dead_from, time);
            if (bearers_of(actor).empty()) actor.invulnerable_from = std::min(actor.invulnerable_from, time);
        }
    }

    Tick& tick_;
    std::map<ActorId, Account> accounts_;
    std::vector<GameChanges::Loss> wounds_;
};

void check_power_of_actors(Tick& tick) {
    Ledger ledger(tick);
    std::span<const Touch> touches = tick.events.touches;
    const auto enter_touches_before = [&](double time) {
        while (!touches.empty() && touches[0].time < time) {
            const bool mutual = touches.size() > 1 && touches[0].attacker.id == touches[1].victim.id &&
                                touches[0].victim.id == touches[1].attacker.id;
            ledger.enter(touches.first(mutual ? 2 : 1));
            touches = touches.subspan(mutual ? 2 : 1);
        }
    };
    for (const Hit& hit : tick.events.hits) {
        enter_touches_before(hit.time);
        ledger.enter(hit);
    }
    enter_touches_before(never);
    ledger.balance();
}

void check_power_of_bullets(Tick& tick) {
    for (const ProjectileTrack& bullet : tick.projectiles) {
        float power = bullet.before->power;
        for (const Hit& hit : tick.events.hits) {
            if (hit.target.bullet != bullet.id()) continue;
            power -= hit.damage;
            if (hit.killed != (power <= 0)) tick.fail("power: a hit's `killed` is wrong", bullet);
            count<"power: a bullet outlasts a hit">(power > 0);
        }
        if (bullet.after && bullet.after->power != power)
            tick.fail("power: a bullet's does not add up", bullet);
    }
}

void check_power_of_walls(Tick& tick) {
    std::size_t broken = 0;
    for (const Piece& piece : tick.before.pieces) {
        float power = piece.power;
        for (const WallHit& hit : tick.events.walls) {
            if (hit.piece == piece.id) power -= hit.damage;
        }
        const Piece* after = tick.after.find(piece.id);
        if (after ? after->power != power : power > 0) tick.fail("power: a wall's does not add up", piece.id);
        broken += after ? 0 : 1;
    }
    if (broken != tick.events.broken_walls.size())
        tick.fail("power: a wall broke with no event, or the reverse");
    count<"power: a wall breaks">(broken > 0);
}

}  // namespace

void check_power(Tick& tick) {
    check_power_of_actors(tick);
    check_power_of_bullets(tick);
    check_power_of_walls(tick);
}

}  // namespace shmup::test
