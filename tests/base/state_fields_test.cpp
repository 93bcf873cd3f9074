#include <map>

#include <gtest/gtest.h>

#include <shmup/base/field_access.hpp>
#include <shmup/input.hpp>
#include <shmup/math.hpp>
#include <shmup/timeline/replay.hpp>
#include <shmup/world/actor_spec.hpp>

#include "support/listed_members.hpp"

namespace shmup {
namespace {

struct ScoreBefore {
    int points = 0;
    Vektor2D place{1, 2};
    void fields(Fields& field) const { field("points", points)("place", place); }
};

// The same type in a later version of a game.
struct ScoreAfter {
    int points = 0;
    int combo = 1;
    int chain = 1;
    Vektor2D place{1, 2};
    std::vector<Rect> history{};
    void fields(StateFields& field) {
        field("points", points)("combo", combo, 1)("chain", chain, 1)("place", place)("history", history, {});
    }
};

TEST(StateFields, AFieldAtItsDefaultChangesNoHash) {
    EXPECT_EQ(hash_of(ScoreAfter{.points = 7}), hash_of(ScoreBefore{.points = 7}));
    EXPECT_NE(hash_of(ScoreAfter{.combo = 0}), hash_of(ScoreAfter()));
    EXPECT_NE(hash_of(ScoreAfter{.combo = 2}), hash_of(ScoreAfter{.chain = 2}));
    EXPECT_NE(hash_of(ScoreAfter{.history = {{}}}), hash_of(ScoreAfter()));
}

TEST(StateFields, TakeOnlyWhatCanBeWrittenThroughItsList) {
    EXPECT_TRUE((detail::writable<std::map<Name, std::vector<std::optional<Shape>>>>));
    EXPECT_TRUE((detail::writable<std::pair<std::string, ScoreAfter>>));
    EXPECT_FALSE((detail::writable<std::map<Name, std::vector<std::optional<ScoreBefore>>>>));
    EXPECT_FALSE((detail::writable<std::variant<int, std::string_view>>));
}

TEST(StateFields, ADifferenceShowsTheDefault) {
    const Difference difference = first_difference(ScoreAfter(), ScoreAfter{.chain = 4}).value();
    EXPECT_EQ(difference.path + " " + difference.left + " " + difference.right, "chain 1 4");
}

TEST(StateFields, ADerivedTypesOwnListHidesThatOfItsBase) {
    struct Labelled : Rect {
        int label = 0;
        void fields(Fields& field) const {
            Rect::fields(field);
            field("label", label);
        }
    };
    EXPECT_EQ(first_difference(Labelled{{}, 1}, Labelled{{}, 2}).value().path, "label");
}

TEST(StateFields, ATableIsADigestOnlyInAHash) {
    struct Table {
        int row = 0;
        std::uint64_t digest = 0;
        void fields(StateFields& field) {
            detail::list_table(
                field, "rows", [&] { return digest; }, [&](StateFields& rows) { rows.element(0, row); });
        }
    };
    EXPECT_NE(hash_of(Table{.digest = 1}), hash_of(Table()));
    EXPECT_EQ(first_difference(Table{.row = 1}, Table()).value().path, "rows[0]");
    EXPECT_EQ(detail::FieldAccess::read_words(Table()), list_fields(Table()).size());
}

// A game of the first release, with entities of its own.
struct ReleasedGame {
    Vektor2D position{1.5F, -2};
    Rect room{{0, 0}, {4, 3}};
    Random random{7};
    Name look = "grunt";
    ActorId id{5};
    Faction side{3};
    Input input = Input().set_stick({1, -0.5F}).press(Action::jump);
    Shape shape = Capsule{4, 2};
    Weapon weapon{.cooldown = 3, .shot = {.speed = 2}};
    PlatformBody body{.position = {3, 4}};
    std::vector<std::string> names{"a", "bc"};

    void fields(Fields& field) const {
        field("position", position)("room", room)("random", random)("look", look)("id", id)("side", side);
        field("input", input)("shape", shape)("body", body)("names", names)("moving", position.x > 0);
        weapon.fields(field);
    }
};

// The first release printed these numbers. A new field with no default, or a wrong one, changes them.
TEST(StateFields, ReleasedTypesHashAsTheyDid) {
    EXPECT_EQ(hash_of(ReleasedGame()), 0x06A0372EBE549B92U);
    EXPECT_EQ(hash_of(ActorSpec{.power = 3, .mind = MindSpec{}}), 0xBE3D90F2762E7B25U);
    EXPECT_EQ(hash_of_bytes("libshmup"), 0x67DFD7E09BD54E68U);
}

TEST(ListedMembers, AMemberLeftOutIsCaughtEvenWherePaddingCouldHideIt) {
#if !__has_builtin(__builtin_clear_padding)
    GTEST_SKIP() << "only GCC can tell padding from members";
#endif
    struct Forgetful {
        std::string name;
        bool listed = false, forgotten = false;
        double last = 0;
        void fields(StateFields& field) { field("name", name)("listed", listed)("last", last); }
    };
    struct Deliberate : Forgetful {
        void fields(StateFields& field) {
            Forgetful::fields(field);
            detail::not_listed(field, forgotten);
        }
    };
    EXPECT_FALSE(test::lists_every_member(Forgetful()));
    EXPECT_TRUE(test::lists_every_member(Deliberate()));
}

TEST(ListedMembers, BaseMathAndInputListAllTheirs) {
    EXPECT_TRUE(test::lists_every_member(Name()));
    EXPECT_TRUE(test::lists_every_member(ActorId()));
    EXPECT_TRUE(test::lists_every_member(Vektor2D(0, 0)));
    EXPECT_TRUE(test::lists_every_member(Rect()));
    EXPECT_TRUE(test::lists_every_member(Random()));
    EXPECT_TRUE(test::lists_every_member(Input()));
}

}  // namespace
}  // namespace shmup
