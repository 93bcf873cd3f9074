// What makes thousands of actors cheap must not show in any result.

#include <algorithm>

#include "fixtures.hpp"
#include "world/coverage_grid.hpp"

namespace shmup::test {
namespace {

Vektor2D place_within(Random& random, float reach) {
    const float x = random.real(-reach, reach);
    return {x, random.real(-reach, reach)};
}

ActorSpec any_free_actor(Random& random) {
    const std::array<Shape, 4> shapes{Circle{6}, Box{{8, 4}}, Capsule{25, 1}, Point{}};
    const auto sometimes = [&] { return random.integer(0, 3) == 0; };
    ActorSpec spec;
    spec.shape = shapes[random.integer(0, 3)];
    spec.faction = sometimes() ? heroes : invaders;
    spec.position = place_within(random, 450);
    spec.velocity = place_within(random, 12);
    spec.spin = sometimes() ? random.real(-50, 50) : 0;
    spec.side_view = sometimes();
    spec.edge = static_cast<Edge>(random.integer(0, 2));
    spec.scrolls = sometimes();
    spec.power = 2;
    spec.contact_damage = 1;
    spec.recovery_ticks = random.integer(0, 2);
    if (sometimes()) spec.hurt_shape = Circle{12};
    if (sometimes()) spec.lifetime = random.integer(1, 30);
    spec.aimed = true;
    spec.weapon = {.shot = {.speed = 9}};
    if (random.chance(0.05)) spec.mind = MindSpec{.behaviour = Behaviour::direct};
    if (sometimes()) spec.script = compile_moves("E005R003").value();
    return spec;
}

// An actor that has a part takes the general path. In the other world, a bystander carries all those parts.
TEST(Hordes, SimpleActorsFareAsThoseWithPartsDo) {
    const auto play = [](bool with_parts) {
        Random random(5);
        World world({.playfield = {.scroll = {0.5F, 0}}, .entry_ticks = 10});
        const ActorId bystander = world.spawn({.edge = Edge::lives_on, .hittable = false});
        std::vector<std::uint64_t> hashes;
        std::size_t touches = 0, hits = 0;
        for (int tick = 0; tick < 60; ++tick) {
            for (int count = 0; count < 8; ++count) {
                const ActorId id = world.spawn(any_free_actor(random));
                world.spawn(
                    {.shape = Point{}, .hittable = false, .mount = {.parent = with_parts ? id : bystander}});
                if (count == 0) world.start(compile_moves("I002A004S001").value(), id);
                shoot(world, place_within(random, 400), 20);
            }
            world.set_frozen(invaders, tick % 10 == 9);
            const WorldEvents& events = world.step();
            for (const Hit& hit : events.hits) hashes.push_back(hash_of(std::pair(hit.time, hit.point)));
            for (const Touch& touch : events.touches) hashes.push_back(hash_of(touch.point));
            for (const Actor& actor : world.actors()) {
                if (!actor.mount.parent && actor.id() != bystander) hashes.push_back(hash_of(actor));
            }
            touches += events.touches.size();
            hits += events.hits.size();
        }
        EXPECT_GT(touches, 50U);
        EXPECT_GT(hits, 50U);
        return hashes;
    };
    EXPECT_EQ(play(false), play(true));
}

TEST(Hordes, HolesShowNeitherInIndicesNorInTheLimit) {
    constexpr int limit = 200;
    Random random(6);
    World world({.max_actors = limit});
    std::vector<ActorId> living, gone;
    for (int tick = 0; tick < 80; ++tick) {
        const Actor* oldest = living.empty() ? nullptr : world.find(living.front());
        while (const ActorId id =
                   world.spawn({.shape = Circle{9}, .faction = invaders}, place_within(random, 280)))
            living.push_back(id);
        ASSERT_EQ(living.size(), std::size_t{limit});
        EXPECT_TRUE(!oldest || oldest == world.find(living.front())) << "spawning must move no actor";

        const auto removed = living.begin() + random.integer(0, limit - 1);
        world.remove(*removed);
        living.erase(removed);
        EXPECT_FALSE(world.spawn(ActorSpec{}));
        for (int count = 0; count < 3; ++count) shoot(world, place_within(random, 280), 30);
        const WorldEvents& events = world.step();
        for (const Hit& hit : events.hits) EXPECT_EQ(living.at(hit.target.index), actor_of(hit.target));
        for (const Death& death : events.deaths) {
            std::erase(living, death.actor.id);
            gone.push_back(death.actor.id);
        }

        std::vector<ActorId> listed;
        for (const Actor& actor : world.actors()) listed.push_back(world.find(actor.id())->id());
        ASSERT_EQ(listed, living);
        EXPECT_TRUE(std::none_of(gone.begin(), gone.end(), [&](ActorId id) { return world.find(id); }));
    }
    EXPECT_GT(gone.size(), 100U);
}

TEST(Hordes, ARuleMayKillOrShieldAnyActor) {
    World world;
    world.spawn({.faction = invaders, .power = 5});
    const ActorId doomed = world.spawn({.faction = invaders, .position = {0, 100}});
    const ActorId shielded = world.spawn({.faction = invaders, .position = {0, 200}});
    shoot(world, {-20, 0}, 10);
    world.step();
    const auto rule = [&](Hit& /*hit*/) {
        world.find(doomed)->power = 0;
        world.find(shielded)->invulnerable_ticks = 3;
        return true;
    };
    const WorldEvents& events = world.step({.hit = rule});
    ASSERT_EQ(events.deaths.size(), 1U);
    EXPECT_EQ(events.deaths[0].actor.id, doomed);
    EXPECT_EQ(world.find(shielded)->invulnerable_ticks, 2);
}

TEST(Hordes, TheCoverageGridMissesNothingAndRulesOutMuch) {
    Random random(7);
    for (const float offset : {0.0F, 3e3F, -1e7F}) {
        std::vector<Rect> boxes;
        while (boxes.size() < 20)
            boxes.push_back(Rect::around(offset + place_within(random, 4000), {90, 30}));
        Rect region = boxes[0];
        for (const Rect& box : boxes) region = region.joined(box);
        detail::CoverageGrid grid(region);
        for (const Rect& box : boxes) grid.cover(box);

        int passed = 0;
        for (int trial = 0; trial < 5000; ++trial) {
            const float reach = random.real(0, 100);
            const Vektor2D centre = offset + place_within(random, 4500);
            const Rect square = Rect::around(centre, Vektor2D(reach));
            const bool may_touch = grid.may_touch(centre, reach);
            passed += may_touch ? 1 : 0;
            ASSERT_TRUE(may_touch || std::none_of(boxes.begin(), boxes.end(),
                                                  [&](const Rect& box) { return box.touches(square); }));
        }
        EXPECT_LT(passed, 1000);
        for (const Rect& box : boxes) EXPECT_TRUE(grid.may_touch(box.min, 0) && grid.may_touch(box.max, 0));
        EXPECT_TRUE(grid.may_touch({1e30F, 0}, std::numeric_limits<float>::quiet_NaN()));
    }
}

}  // namespace
}  // namespace shmup::test
