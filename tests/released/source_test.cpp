// Rarer ways to use the interface of a release, which its examples and demos do not show. All of this
// compiles against cf4b7c4.

#include <functional>

#include <gtest/gtest.h>

#include <shmup/shmup.hpp>

namespace {

struct ForeignPoint {
    int x = 0;
};

}  // namespace

template <>
void shmup::FieldsOf<ForeignPoint>::list(const ForeignPoint& value, Fields& field) {
    field("x", value.x);
}

namespace {

using namespace shmup;

struct PlainPoint {
    int x = 0;
    void fields(Fields& field) const { field("x", x); }
};

struct ChainingPoint {
    int x = 0;
    auto& fields(auto& field) const { return field("x", x); }
};

struct SelfSerialisingGame {
    int ticks = 0;
    std::vector<int> history{};

    void step(Input /*input*/) { history.push_back(++ticks); }
    std::uint64_t hash() const { return ticks; }
    template <class Serialiser>
    void fields(Serialiser& serialiser) {
        serialiser.transfer_number(ticks);
    }
};

TEST(ReleasedSource, MaySpecialiseOnlyTheListOfFieldsOf) {
    EXPECT_EQ(hash_of(ForeignPoint{7}), hash_of(PlainPoint{7}));
}

TEST(ReleasedSource, MayHaveAGenericListWithADeducedResult) {
    EXPECT_EQ(hash_of(ChainingPoint{7}), hash_of(PlainPoint{7}));
}

TEST(ReleasedSource, MayHashItselfAndUseTheNameFieldsForSomethingElse) {
    SelfSerialisingGame game;
    Rewind<SelfSerialisingGame> rewind(game);
    for (int tick = 0; tick < 3; ++tick) rewind.step(game, Input());
    rewind.seek(game, 2);
    EXPECT_EQ(game.history, (std::vector{1, 2}));
}

TEST(ReleasedSource, MayPassFunctionsAsValues) {
    const std::function<Result<Script>(std::string_view, const Vocabulary&, std::string_view)> compile =
        compile_pattern;
    EXPECT_EQ(compile("fire speed", {}, "a.pattern").error().file, "a.pattern");
}

template <class Pointer>
constexpr bool selects(Pointer /*overload*/) {
    return true;
}
static_assert(selects<Canvas (App::*)(const World&, ActorRule)>(&App::draw));
static_assert(selects<Result<void> (App::*)(Name, const FilePath&)>(&App::load_font));
static_assert(selects<void (Canvas::*)(const World&, ActorRule) const>(&Canvas::draw));
static_assert(selects<void (Canvas::*)(const Projectiles&, const BulletStyle&) const>(&Canvas::draw));
static_assert(selects<void (World::*)(FactionSet, float)>(&World::follow));

}  // namespace
