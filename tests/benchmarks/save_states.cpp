#include <cstring>

#include <benchmark/benchmark.h>

#include <shmup/timeline/rollback.hpp>
#include <shmup/timeline/saved_game.hpp>

#include "benchmarks/suite.hpp"
#include "benchmarks/workload_game.hpp"

// Times copying, hashing, saving and rolling back a whole world.

namespace bench {
namespace {

using namespace shmup;

WorkloadGame warmed(WorkloadGame game) {
    for (int tick = 0; tick < 200; ++tick) game.step(std::array<Input, 1>{});
    return game;
}

// The world plays on between copies, so that the time covers storage with few gaps and with many.
class WorldCopy final : public Benchmark {
public:
    WorldCopy(std::size_t bullets, int spare_capacity)
        : game_(warmed(WorkloadGame(baseline::storm(bullets), {}, spare_capacity))), saved_(game_.world()) {}

    void prepare() override { game_.step(std::array<Input, 1>{}); }
    std::size_t tick() override {
        saved_ = game_.world();
        return saved_.projectiles().bullet_count();
    }

private:
    WorkloadGame game_;
    World saved_;
};

// The source is rewritten before each copy, so that it is as warm in the cache as a world after its step.
class PlainCopy final : public Benchmark {
public:
    explicit PlainCopy(std::size_t bullets) : from_(bullets * bytes_per_bullet), to_(from_) {}

    void prepare() override { std::fill(from_.begin(), from_.end(), static_cast<char>(to_.front() + 1)); }
    std::size_t tick() override {
        std::memcpy(to_.data(), from_.data(), from_.size());
        benchmark::ClobberMemory();
        return from_.size() / bytes_per_bullet;
    }

private:
    static constexpr std::size_t bytes_per_bullet = 32;
    std::vector<char> from_, to_;
};

class WorldHash final : public Benchmark {
public:
    explicit WorldHash(std::size_t bullets) : game_(warmed(WorkloadGame(baseline::storm(bullets)))) {}

    std::size_t tick() override {
        benchmark::DoNotOptimize(hash_of(game_.world()));
        return game_.world().projectiles().bullet_count();
    }

private:
    WorkloadGame game_;
};

// The worst case of network play: every remote input comes late, and differs from its guess.
class LateInputs final : public Benchmark {
public:
    LateInputs(std::size_t bullets, int lateness)
        : lateness_(lateness),
          game_(warmed(WorkloadGame(baseline::curtain(bullets)))),
          session_(game_, {.players = 1, .max_prediction = lateness + 1}) {}

    std::size_t tick() override {
        const std::int64_t late = session_.tick() - lateness_;
        if (late >= 0) session_.add_input(0, late, Input().set_stick({late % 2 == 0 ? 1 : -1, 0}));
        const std::size_t repeated = session_.correct(game_);
        return repeated + (session_.step(game_) ? 1 : 0);
    }

private:
    int lateness_;
    WorkloadGame game_;
    Rollback<WorkloadGame> session_;
};

// 500 armed actors that each fly a move string, and the 10,000 bullets that they have fired.
World world_to_save() {
    World world;
    Random random(1);
    const ActorSpec gunner{.faction = Faction(1),
                           .weapon = {.cooldown = 9, .shot = {.speed = 0.3F}, .count = 20, .spread = 18},
                           .script = compile_moves("E20A20").value()};
    for (int count = 0; count < 500; ++count)
        world.fire(world.spawn(gunner, random.point_in({{-300, -200}, {300, 200}})));
    for (int tick = 0; tick < 5; ++tick) world.step();
    return world;
}

// Its count is of bytes.
class WorldSave final : public Benchmark {
public:
    enum class Work { copy, save, load };
    explicit WorldSave(Work work) : work_(work) {}

    std::size_t tick() override {
        if (work_ == Work::copy) other_ = world_;
        if (work_ == Work::save) bytes_ = to_bytes(SavedGame(world_));
        if (work_ == Work::load) require_success(parse_saved_game(bytes_).value().restore(other_));
        return work_ == Work::copy ? 0 : bytes_.size();
    }

private:
    Work work_;
    World world_ = world_to_save(), other_ = world_;
    std::string bytes_ = to_bytes(SavedGame(world_));
};

Case world_save(const char* name, const char* description, WorldSave::Work work) {
    return {name, description, [=] { return std::make_unique<WorldSave>(work); }, 5, false};
}

Case world_copy(const char* name, const char* description, std::size_t bullets, int spare_capacity) {
    return {name, description, [=] { return std::make_unique<WorldCopy>(bullets, spare_capacity); }};
}

Comparison rollback_of(const char* name, std::size_t bullets, int ticks_per_round) {
    return {name,
            {{"late", "restoring, then stepping and saving 8 ticks and a new one",
              [=] { return std::make_unique<LateInputs>(bullets, 8); }, ticks_per_round},
             {"on_time", "a tick whose input came in time",
              [=] { return std::make_unique<LateInputs>(bullets, 0); }, ticks_per_hash, false}},
            {},
            20};
}

}  // namespace

std::vector<Comparison> state_comparisons() {
    return {
        {"copy",
         {world_copy("ours", "`saved = world;`, with the storm's bullets and actors", standard_bullet_count,
                     0),
          {"memcpy", "`memcpy` of 32 bytes a bullet",
           [] { return std::make_unique<PlainCopy>(standard_bullet_count); }}},
         {{"copy_vs_memcpy", "memcpy", "ours", 0.8}},
         10},
        {"copy_1k",
         {world_copy("snug", "with room for 2,000 bullets", 1000, 0),
          world_copy("roomy", "with room for 1,000,000", 1000, 998'000)},
         {{"roomy_copy_vs_snug", "snug", "roomy"}},
         10},
        {"hash",
         {{"ours", "`hash_of(world)`, with the storm",
           [] { return std::make_unique<WorldHash>(standard_bullet_count); }, 2}},
         {},
         1},
        {"save",
         {world_save("copy", "`saved = world;`, with 10,000 bullets and 500 scripted actors",
                     WorldSave::Work::copy),
          world_save("save", "saving it as bytes, which are the count", WorldSave::Work::save),
          world_save("load", "loading those", WorldSave::Work::load)},
         {{"copy_vs_save", "save", "copy"}, {"copy_vs_load", "load", "copy"}},
         2},
        rollback_of("rollback", standard_bullet_count, ticks_per_hash),
        rollback_of("rollback_10k", standard_bullet_count / 10, ticks_per_hash),
    };
}

}  // namespace bench
