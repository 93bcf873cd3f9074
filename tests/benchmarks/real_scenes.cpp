#include <shmup/base/fields.hpp>

#include "benchmarks/scene_games.hpp"
#include "benchmarks/suite.hpp"

// Compares `World` with the hand-written loops of scenes.hpp.

namespace bench {
namespace {

template <class Scene>
class WholeTick final : public Benchmark {
public:
    explicit WholeTick(Scene scene) : scene_(std::move(scene)) {}

    std::size_t tick() override {
        const scenes::Counts counts = scene_.step();
        alive_ = counts.alive;
        return counts.hits + counts.grazes + counts.bounces;
    }
    std::size_t population() const override { return alive_; }

private:
    Scene scene_;
    std::size_t alive_ = 0;
};

class HashOfCurl final : public Benchmark {
public:
    void prepare() override { game_.step(); }
    std::size_t tick() override {
        hash_ = shmup::hash_of(game_.world());
        return 0;
    }

private:
    std::uint64_t hash_ = 0;
    SpellGame game_ = SpellGame::curl();
};

// `make` returns the scene.
template <class Make>
Case scene_case(const char* name, const char* description, Make make, bool checked = true) {
    return {name, description, [=] { return std::make_unique<WholeTick<decltype(make())>>(make()); }, 20,
            checked};
}

template <class Make>
Case loop_case(Make make) {
    return scene_case("loop", "the hand-written loop", make);
}

}  // namespace

std::vector<Comparison> scene_comparisons() {
    static constexpr std::size_t homers = 10'000, bouncers = 50'000, enemies = 10'000;
    return {
        {"curl",
         {scene_case("ours", "48,000 bullets that turn and speed up, with graze",
                     [] { return SpellGame::curl(); }),
          loop_case([] { return scenes::Spell<scenes::Curl>(SpellGame::ring); }),
          {"hash", "one `hash_of` that world", [] { return std::make_unique<HashOfCurl>(); }, 10, false}},
         {{"curl_vs_loop", "loop", "ours", 2.5}, {"hash_vs_loop", "loop", "hash", 0.7}},
         500},
        {"hook",
         {scene_case("ours", "53,000 bullets that each run a three-part script", SpellGame::hook),
          loop_case([] { return scenes::Spell<scenes::Hook>(SpellGame::ring); })},
         {{"hook_vs_loop", "loop", "ours", 2}},
         500},
        {"homing",
         {scene_case("ours", "10,000 bullets that home on 200 enemies", [] { return HomingGame(homers); }),
          loop_case([] { return scenes::Homing(homers); })},
         {{"homing_vs_loop", "loop", "ours", 1.5}}},
        // Circles meet the walls a little more often than the loop's points do, so their count is unchecked.
        {"ricochet",
         {scene_case("ours", "50,000 points that bounce in a room",
                     [] { return RicochetGame(bouncers, shmup::Point()); }),
          scene_case(
              "circles", "as circles of radius 3", [] { return RicochetGame(bouncers, shmup::Circle{3}); },
              false),
          loop_case([] { return scenes::Ricochet(bouncers); })},
         {{"ricochet_vs_loop", "loop", "ours", 1}, {"ricochet_circles_vs_loop", "loop", "circles", 0.8}},
         100},
        {"horde",
         {scene_case("ours", "10,000 actors that close in under fire",
                     [] { return HordeGame(enemies, false); }),
          loop_case([] { return scenes::Horde(enemies, false); })},
         {{"horde_vs_loop", "loop", "ours", 0.3}},
         300},
        {"crowd",
         {scene_case("ours", "the same, pushing each other apart", [] { return HordeGame(enemies, true); }),
          loop_case([] { return scenes::Horde(enemies, true); })},
         {{"crowd_vs_loop", "loop", "ours", 1}},
         300},
    };
}

}  // namespace bench
