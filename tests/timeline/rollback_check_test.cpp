#include <memory>

#include <gtest/gtest.h>

#include <shmup/timeline/rollback_check.hpp>

#include "toy_games.hpp"

namespace shmup::test {
namespace {

template <class Game>
std::string first_fault(Game& game) {
    RollbackCheck check(game);
    for (const auto& inputs : random_inputs(50, 1)) {
        detail::step_game(game, inputs);
        if (const auto fault = check.check(inputs, game)) return to_string(*fault);
    }
    return "none";
}

TEST(RollbackCheck, LeavesASoundGameAsAStraightRunWould) {
    Toy game;
    EXPECT_EQ(first_fault(game), "none");
    EXPECT_EQ(hash_of(game), straight_hashes(random_inputs(50, 1)).back());
    Engine engine;
    EXPECT_EQ(first_fault(engine), "none");
}

TEST(RollbackCheck, NamesAFieldThatDependsOnSomethingOutsideTheGame) {
    struct Leaky {
        std::shared_ptr<int> outside = std::make_shared<int>(0);
        int tick = 0;
        std::vector<Vektor2D> ships{2};
        void step(Input /*input*/) {
            if (++tick == 20) ships[1].y = 0.5F * static_cast<float>(++*outside);
        }
        void fields(Fields& field) const { field("tick", tick)("ships", ships); }
    } game;
    EXPECT_EQ(first_fault(game),
              "at tick 20, ships[1].y was 0.5 at first and is 1 when repeated from tick 12");
}

TEST(RollbackCheck, NamesAFieldThatTheRestoreForgets) {
    struct Forgetful {
        int tick = 0;
        int lives = 3;
        void step(Input /*input*/) { lives -= ++tick == 30 ? 1 : 0; }
        int save() const { return tick; }
        void restore(int saved) { tick = saved; }
        void fields(Fields& field) const { field("tick", tick)("lives", lives); }
    } game;
    EXPECT_EQ(first_fault(game), "at tick 22, lives was 3 at first and is 2 once restored");
}

TEST(RollbackCheck, ComparesTheHashOfAGameWithoutFields) {
    struct Opaque {
        std::shared_ptr<std::uint64_t> count = std::make_shared<std::uint64_t>(0);
        void step(Input /*input*/) const { ++*count; }
        std::uint64_t hash() const { return *count; }
    } game;
    EXPECT_EQ(first_fault(game), "at tick 0, hash was 0 at first and is 1 once restored");
}

}  // namespace
}  // namespace shmup::test
