#include <cstring>

#include <benchmark/benchmark.h>

#include <shmup/timeline/rollback.hpp>

#include "benchmarks/field.hpp"
#include "benchmarks/programme.hpp"

// Copying, hashing and rolling back a whole world.

namespace bench {
namespace {

using namespace shmup;

Field warmed(Field field) {
    for (int tick = 0; tick < 200; ++tick) field.step(std::array<Input, 1>{});
    return field;
}

// The world plays on between copies, so that they meet every state of its storage.
class WorldCopy final : public Contender {
public:
    WorldCopy(std::size_t bullets, int spare_capacity)
        : field_(warmed(Field(baseline::storm(bullets), {}, spare_capacity))), saved_(field_.world()) {}

    void prepare() override { field_.step(std::array<Input, 1>{}); }
    std::size_t tick() override {
        saved_ = field_.world();
        return saved_.projectiles().bullet_count();
    }

private:
    Field field_;
    World saved_;
};

// Its source is as newly written as a world's is.
class PlainCopy final : public Contender {
public:
    explicit PlainCopy(std::size_t bullets) : from_(bullets * bytes_a_bullet), to_(from_) {}

    void prepare() override { std::fill(from_.begin(), from_.end(), static_cast<char>(to_.front() + 1)); }
    std::size_t tick() override {
        std::memcpy(to_.data(), from_.data(), from_.size());
        benchmark::ClobberMemory();
        return from_.size() / bytes_a_bullet;
    }

private:
    static constexpr std::size_t bytes_a_bullet = 32;
    std::vector<char> from_, to_;
};

class WorldHash final : public Contender {
public:
    explicit WorldHash(std::size_t bullets) : field_(warmed(Field(baseline::storm(bullets)))) {}

    std::size_t tick() override {
        benchmark::DoNotOptimize(hash_of(field_.world()));
        return field_.world().projectiles().bullet_count();
    }

private:
    Field field_;
};

// The worst of netplay: every remote input comes late, and differs from its guess.
class LateInputs final : public Contender {
public:
    LateInputs(std::size_t bullets, int lateness)
        : lateness_(lateness),
          field_(warmed(Field(baseline::curtain(bullets)))),
          session_(field_, {.players = 1, .max_prediction = lateness + 1}) {}

    std::size_t tick() override {
        const std::int64_t late = session_.tick() - lateness_;
        if (late >= 0) session_.add_input(0, late, Input().set_stick({late % 2 == 0 ? 1 : -1, 0}));
        const std::size_t repeated = session_.correct(field_);
        return repeated + (session_.step(field_) ? 1 : 0);
    }

private:
    int lateness_;
    Field field_;
    Rollback<Field> session_;
};

Entrant world_copy(const char* name, const char* what, std::size_t bullets, int spare_capacity) {
    return {name, what, [=] { return std::make_unique<WorldCopy>(bullets, spare_capacity); }};
}

Contest rollback_of(const char* name, std::size_t bullets, int ticks_a_round) {
    return {name,
            {{"late", "restoring, then stepping and saving 8 ticks and a new one",
              [=] { return std::make_unique<LateInputs>(bullets, 8); }, ticks_a_round},
             {"on_time", "a tick whose input came in time",
              [=] { return std::make_unique<LateInputs>(bullets, 0); }, ticks_per_hash, false}},
            {},
            20};
}

}  // namespace

std::vector<Contest> state_contests() {
    return {
        {"copy",
         {world_copy("ours", "`saved = world;`, with the storm's bullets and actors", usual_bullets, 0),
          {"memcpy", "`memcpy` of 32 bytes a bullet",
           [] { return std::make_unique<PlainCopy>(usual_bullets); }}},
         {{"copy_vs_memcpy", "memcpy", "ours", 0.8}},
         10},
        {"copy_1k",
         {world_copy("snug", "with room for 2,000 bullets", 1000, 0),
          world_copy("roomy", "with room for 1,000,000", 1000, 998'000)},
         {{"roomy_copy_vs_snug", "snug", "roomy"}},
         10},
        {"hash",
         {{"ours", "`hash_of(world)`, with the storm",
           [] { return std::make_unique<WorldHash>(usual_bullets); }, 2}},
         {},
         1},
        rollback_of("rollback", usual_bullets, ticks_per_hash),
        rollback_of("rollback_10k", usual_bullets / 10, ticks_per_hash),
    };
}

}  // namespace bench
