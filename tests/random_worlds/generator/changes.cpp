// What the game does between two steps: it steers, fires and spawns as any game does, and now and then makes
// one of the rarer changes that the API allows.
#include "../tally.hpp"
#include "things.hpp"

namespace shmup::test {
namespace {

class Game {
public:
    Game(const Scenario& scenario, GameState& state)
        : scenario_(scenario),
          state_(state),
          world_(state.world),
          dice_(Random(scenario.seed).bits() + static_cast<std::uint64_t>(world_.tick()), scenario.features) {
    }

    GameChanges play() {
        if (world_.tick() == 0) begin();
        while (world_.actor_count() < static_cast<std::size_t>(scenario_.population) && !changes_.refused)
            spawn();
        for (Actor& actor : world_.actors()) steer(actor);
        if (dice_.chance(0.3)) fire_from_nowhere();
        while (dice_.chance(0.2)) change_an_actor();
        if (dice_.chance(0.15)) change_a_projectile();
        if (dice_.chance(0.06)) change_the_terrain();
        if (dice_.chance(0.04)) change_the_world();
        make_optional_changes(dice_, scenario_, state_, changes_);
        return std::move(changes_);
    }

private:
    template <TallyName name>
    void note(std::uint64_t subject = 0) {
        count<name>();
        changes_.deeds.push_back({name.text, subject});
    }

    void added(bool granted) { changes_.refused = changes_.refused || !granted; }

    void begin() {
        for (const Script& script : scenario_.stage_scripts) {
            if (dice_.chance(0.5)) added(static_cast<bool>(world_.start(script)));
        }
        while (dice_.chance(0.5)) add_moving_piece();
    }

    // Mostly a place with room for it, but sometimes one in a wall.
    Vektor2D place_for(const ActorSpec& spec) {
        const Rect region = scenario_.arena.grown(dice_.chance(0.05) ? 100 : 0);
        Vektor2D place = dice_.place_in(region);
        for (int tries = dice_.pick({0, 9, 9, 9, 9, 9, 9, 9});
             tries > 0 && world_.terrain().overlaps({spec.shape, place, spec.angle}); --tries)
            place = dice_.place_in(region);
        return place;
    }

    void spawn() {
        const ActorType type = random_actor(dice_, scenario_);
        const ActorId id = world_.spawn(type, place_for(type.actor));
        note<"game: spawn">(id.bits());
        added(static_cast<bool>(id));
    }

    void steer(Actor& actor) {
        if (dice_.chance(0.08)) world_.fire(actor.id());
        if (actor.movement != Movement::platforming) {
            if (dice_.chance(0.08))
                actor.velocity = scenario_.pace * dice_.vector(dice_.chance(0.2) ? 40 : 8);
        } else if (dice_.chance(0.15)) {
            actor.intent = {dice_.pick({-1.0F, 0.0F, 0.4F, 1.0F}), dice_.chance(0.4), dice_.chance(0.6),
                            dice_.chance(0.1)};
            if (dice_.chance(0.1)) actor.velocity = scenario_.pace * dice_.vector(30);
        }
    }

    void fire_from_nowhere() {
        const Shot shot = random_shot(dice_, scenario_.pace);
        const Shooter shooter{dice_.faction(), dice_.place_in(scenario_.arena), dice_.angle()};
        added(static_cast<bool>(world_.projectiles().spawn(shot, shooter)));
    }

    Actor* any_actor() {
        const int size = static_cast<int>(world_.actor_count());
        return size == 0 ? nullptr : &*std::next(world_.actors().begin(), dice_.integer(0, size - 1));
    }

    void change_an_actor() {
        Actor* const actor = any_actor();
        if (!actor) return;
        const ActorId id = actor->id();
        const bool upright = actor->side_view || actor->movement == Movement::platforming;
        switch (dice_.integer(0, 13)) {
            case 0:
                note<"game: teleport">(id.bits());
                world_.teleport(id, place_for(*actor));
                break;
            case 1:
                note<"game: set a position">(id.bits());
                if (!actor->mount.parent) actor->position = place_for(*actor);
                break;
            case 2:
                note<"game: reshape">(id.bits());
                world_.reshape(id, random_shape(dice_, 20, !upright));
                break;
            case 3:
                note<"game: set a shape">(id.bits());
                actor->shape = random_shape(dice_, 20, !upright);
                break;
            case 4:
                note<"game: remove">(id.bits());
                world_.remove(id);
                break;
            case 5: remount(*actor); break;
            case 6:
                note<"game: change a faction">(id.bits());
                actor->faction = dice_.faction();
                break;
            case 7: damage(id); break;
            case 8:
                note<"game: face">(id.bits());
                world_.face(id, dice_.vector(10));
                break;
            case 9:
                note<"game: set an angle and a spin">(id.bits());
                actor->angle = dice_.angle();
                actor->spin = dice_.maybe(0.5, -25, 25);
                break;
            case 10:
                note<"game: set a script">(id.bits());
                actor->script = dice_.chance(0.7) ? dice_.pick(scenario_.actor_scripts) : Script();
                break;
            case 11:
                note<"game: change a movement">(id.bits());
                change_movement(*actor);
                break;
            case 12:
                note<"game: add a weapon">(id.bits());
                added(world_.add_weapon(id, random_weapon(dice_, scenario_.pace)).has_value());
                break;
            default: note<"game: set a target">(id.bits()); actor->target = any_actor()->id();
        }
    }

    void change_movement(Actor& actor) {
        const auto turns = [](const std::optional<Shape>& shape) {
            return shape && shape->index() > Shape(Box{}).index();
        };
        const bool may_stand = !turns(actor.shape) && !turns(actor.hurt_shape) && !turns(actor.graze_shape);
        actor.movement = dice_.pick(
            {Movement::free, Movement::sliding, may_stand ? Movement::platforming : Movement::sliding});
        actor.edge = dice_.pick({Edge::leaves, Edge::lives_on, Edge::confined});
    }

    // Mounts it on another, moves it on its parent, or sets it free. It makes no ring of mounts.
    void remount(Actor& actor) {
        note<"game: remount">(actor.id().bits());
        ActorId parent = actor.mount.parent && dice_.chance(0.5) ? actor.mount.parent : any_actor()->id();
        for (const Actor* above = world_.find(parent); above; above = world_.find(above->mount.parent)) {
            if (above == &actor) parent = {};
        }
        actor.mount = random_mount(dice_);
        actor.mount.parent = dice_.chance(0.3) ? ActorId() : parent;
        if (!actor.mount.parent || dice_.chance(0.9)) return;
        note<"game: remove a new parent">(parent.bits());
        world_.remove(parent);
    }

    void damage(ActorId id) {
        note<"game: damage">(id.bits());
        const float amount = dice_.number(1, 8);
        std::vector<std::pair<const Actor*, float>> chain;
        for (const Actor* actor = world_.find(id); actor; actor = world_.find(actor->mount.parent))
            chain.emplace_back(actor, actor->power);
        world_.damage(id, amount, any_actor()->id());
        for (const auto& [actor, power] : chain) {
            if (actor->power != power) changes_.losses.push_back({actor->id(), amount});
        }
    }

    std::optional<BulletOrbit> any_orbit() {
        BulletOrbit orbit = random_orbit(dice_);
        if (dice_.chance(0.5)) orbit.centre = dice_.place_in(scenario_.arena);
        if (const Actor* actor = any_actor(); actor && dice_.chance(0.5)) orbit.target = actor->id().bits();
        return dice_.chance(0.9) ? std::optional(orbit) : std::nullopt;
    }

    void change_a_projectile() {
        Projectiles& all = world_.projectiles();
        const std::span<const BulletInfo> list = all.query({});
        if (list.empty()) return;
        const BulletId id = list[dice_.integer(0, static_cast<int>(list.size()) - 1)].id;
        const Selection blast{.region = Collider{Circle{60}, dice_.place_in(scenario_.arena)}};
        switch (dice_.integer(0, 11)) {
            case 0:
                note<"game: teleport a projectile">(id.bits());
                all.teleport(id, dice_.place_in(scenario_.arena));
                break;
            case 1:
                note<"game: set a projectile's velocity">(id.bits());
                all.set_velocity(id, dice_.vector(20));
                break;
            case 2:
                note<"game: set a projectile's heading">(id.bits());
                all.set_heading(id, dice_.angle());
                break;
            case 3:
                note<"game: set a projectile's faction">(id.bits());
                all.set_faction(id, dice_.faction());
                break;
            case 4:
                note<"game: set a projectile's kind">(id.bits());
                all.set_kind(id, random_kind(dice_));
                break;
            case 5:
                note<"game: set a projectile's motion">(id.bits());
                all.set_motion(id, random_motion(dice_));
                break;
            case 6:
                note<"game: cancel projectiles">();
                all.cancel(blast);
                break;
            case 7:
            case 8:
                note<"game: set a projectile's orbit">(id.bits());
                all.set_orbit(id, any_orbit());
                break;
            case 9:
                note<"game: tint a projectile">(id.bits());
                all.set_tint(id, dice_.pick({0U, no_tint}));
                break;
            case 10:
                note<"game: cancel projectiles by tint and owner">();
                all.cancel({.owner = all.find(id)->owner, .tint = all.find(id)->tint});
                break;
            default: note<"game: reflect projectiles">(); all.reflect(blast, dice_.faction());
        }
    }

    void add_moving_piece() {
        Terrain& terrain = world_.terrain();
        if (terrain.spawned().size() >= 3) terrain.remove(terrain.spawned().front().id);
        PieceSpec piece = random_piece(dice_, scenario_.arena);
        if (dice_.chance(0.5)) {
            note<"game: spawn a platform">();
            piece.tag = driven_piece;
            const Stride steps{.step = scenario_.pace * Vektor2D{dice_.number(1, 6), dice_.number(1, 6)}};
            added(
                static_cast<bool>(world_.spawn_platform(piece, dice_.pick(scenario_.platform_moves), steps)));
        } else {
            note<"game: spawn a piece">();
            const PieceId id = terrain.spawn(piece);
            if (dice_.chance(0.7)) terrain.set_velocity(id, scenario_.pace * dice_.vector(6));
        }
    }

    // A cell or a box, which may be empty or removed.
    PieceId any_fixed_piece() {
        const int column = dice_.integer(0, 11);
        const int row = dice_.integer(0, 3);
        return dice_.chance(0.5) ? world_.terrain().cell_id(column, row) : world_.terrain().box_id(row);
    }

    void change_the_terrain() {
        Terrain& terrain = world_.terrain();
        const PieceId spawned = terrain.spawned().empty() ? PieceId() : terrain.spawned().back().id;
        switch (dice_.integer(0, 9)) {
            case 0:
            case 1:
                note<"game: open a door">();
                terrain.remove(any_fixed_piece());
                break;
            case 2:
            case 3:
                note<"game: shut the doors">();
                for (int doors = 0; doors < 12; ++doors) terrain.repair(any_fixed_piece());
                break;
            case 4:
                note<"game: teleport a piece">();
                terrain.teleport(spawned, dice_.place_in(scenario_.arena));
                break;
            case 5:
                note<"game: set a piece's velocity">();
                terrain.set_velocity(spawned, scenario_.pace * dice_.vector(12));
                break;
            case 6:
                note<"game: remove a piece">();
                terrain.remove(spawned);
                break;
            default: add_moving_piece();
        }
    }

    void change_the_world() {
        Playfield& field = world_.playfield();
        switch (dice_.integer(0, 9)) {
            case 0:
            case 1:
                note<"game: freeze">();
                world_.set_frozen(dice_.faction(), true);
                break;
            case 2:
            case 3:
                note<"game: thaw">();
                world_.set_frozen(FactionSet::all(), false);
                break;
            case 4:
            case 5:
                note<"game: scroll">();
                field.scroll = dice_.vector(2) + 0.03F * (scenario_.arena.centre() - field.centre);
                break;
            case 6:
                note<"game: stop the scroll">();
                field.scroll = {0, 0};
                break;
            case 7:
                note<"game: remove a faction">();
                world_.remove_all(dice_.faction());
                break;
            case 8:
                note<"game: change a response">();
                change_a_response();
                break;
            default:
                note<"game: a new terrain">();
                world_.terrain() = random_terrain(dice_, scenario_.arena);
                if (dice_.chance(0.5)) add_moving_piece();
        }
    }

    void change_a_response() {
        const Faction attacker = dice_.faction();
        const Faction victim = dice_.faction();
        world_.factions().set(attacker, victim,
                              dice_.pick({Response::ignore, Response::report, Response::damage}));
    }

    const Scenario& scenario_;
    GameState& state_;
    World& world_;
    Dice dice_;
    GameChanges changes_;
};

}  // namespace

GameChanges make_changes(const Scenario& scenario, GameState& state) {
    return Game(scenario, state).play();
}

}  // namespace shmup::test
