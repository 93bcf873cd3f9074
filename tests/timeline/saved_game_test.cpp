#include <array>
#include <deque>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/collision/shape.hpp>
#include <shmup/math/random.hpp>
#include <shmup/timeline/saved_game.hpp>

#include "support/near.hpp"

namespace shmup::test {
namespace {

using testing::HasSubstr;

enum class Mood : std::uint8_t { calm, angry };

struct Belongings {
    std::string name{};
    char initial = 0;
    std::int8_t small = 0;
    std::int64_t large = 0;
    std::uint64_t larger = 0;
    float share = 0;
    double precise = 0;
    Mood mood = Mood::calm;
    std::optional<Vektor2D> home{};
    Shape shape{};
    std::vector<bool> flags{};
    std::vector<std::int16_t> numbers{};
    std::array<float, 3> three{};
    int plain[2] = {0, 0};  // NOLINT(modernize-avoid-c-arrays)
    std::map<std::string, std::vector<int>> scores{};
    std::set<int> seen{};
    std::deque<Random> streams{};
    std::vector<Belongings> bags{};

    void fields(StateFields& field) {
        field("name", name)("initial", initial)("small", small)("large", large)("larger", larger)("share",
                                                                                                  share);
        field("precise", precise)("mood", mood)("home", home)("shape", shape)("flags", flags)("numbers",
                                                                                              numbers);
        field("three", three)("plain", plain)("scores", scores)("seen", seen)("streams", streams)("bags",
                                                                                                  bags);
    }
};

Belongings full_belongings() {
    return {std::string("弾\0幕", 7),
            '\xE9',
            -128,
            std::numeric_limits<std::int64_t>::min(),
            ~std::uint64_t{0},
            -0.0F,
            0.1,
            Mood::angry,
            Vektor2D(1, -2),
            Capsule{3, 4},
            {true, false},
            {-300, 7},
            {1, 2, std::numeric_limits<float>::infinity()},
            {5, 6},
            {{"a", {1, 2}}, {"b", {}}},
            {9, 3},
            {Random(4)},
            {{.name = "bag"}}};
}

template <class To, class From>
Result<To> carried_over(const From& from, To to = {}) {
    return parse_saved_game(to_bytes(SavedGame(from)))
        .and_then([&](const SavedGame& saved) { return saved.restore(to); })
        .map([&] { return to; });
}

template <class T>
std::string cause_of(const Result<T>& result) {
    return result ? "no error" : to_string(result.error());
}

TEST(SavedGames, HoldEveryKindOfFieldAndReplaceWhatWasThere) {
    const Belongings loaded = carried_over<Belongings>(full_belongings()).value();
    EXPECT_EQ(list_fields(loaded), list_fields(full_belongings()));
    EXPECT_TRUE(std::signbit(loaded.share));
    EXPECT_EQ(list_fields(carried_over(Belongings(), full_belongings()).value()), list_fields(Belongings()));
}

struct EarlyHero {
    int lives = 3;
    std::vector<std::int16_t> laps{};
    Belongings dropped{};
    std::array<int, 2> keys{};
    int speed = 0;
    void fields(StateFields& field) {
        field("lives", lives)("laps", laps)("dropped", dropped)("keys", keys)("speed", speed);
    }
};

struct LaterHero {
    float speed = 0;
    std::array<int, 3> keys{};
    std::vector<std::int64_t> laps{};
    int lives = 3, bombs = 2, combo = 0, unlisted = 0;
    std::string title = "cadet";
    void fields(StateFields& field) {
        field("speed", speed)("bombs", bombs)("keys", keys)("combo", combo, 1)("laps", laps)("title", title)(
            "lives", lives);
    }
};

TEST(SavedGames, LoadIntoATypeThatHasGainedLostReorderedAndWidenedFields) {
    const EarlyHero early{7, {-5, 600}, full_belongings(), {1, 2}, -4};
    const LaterHero later = carried_over(early, LaterHero{9, {9, 9, 9}, {9}, 9, 9, 9, 9, "ace"}).value();
    EXPECT_EQ(list_fields(later), list_fields(LaterHero{-4, {1, 2, 0}, {-5, 600}, 7, 2, 1, 0, "cadet"}));
    EXPECT_EQ(later.unlisted, 9);
}

struct Voyage {
    BoundedVector<int> stops{2};
    int stage = 0;
    void fields(StateFields& field) {
        field("stops", stops)("stage", stage).check(stage < 5, "there is no such stage");
    }
};

TEST(SavedGames, ThatDoNotFitAreRefusedWithTheFieldAndChangeNothing) {
    EXPECT_THAT(cause_of(carried_over<EarlyHero>(LaterHero{.laps = {1, 70000}, .title = ""})),
                HasSubstr("in laps[1]: it must be a whole number from -32768 to 32767"));
    EXPECT_THAT(cause_of(carried_over<EarlyHero>(LaterHero{.speed = 0.5F})),
                HasSubstr("in speed: it must be a whole"));
    Voyage longer{BoundedVector<int>(3), 1};
    longer.stops.resize(3);
    EXPECT_THAT(cause_of(carried_over<Voyage>(longer)),
                HasSubstr("in stops: the save has 3, and there is room for 2"));

    std::vector<Voyage> in_play(1);
    const std::uint64_t before = hash_of(in_play);
    EXPECT_THAT(cause_of(SavedGame(std::vector<Voyage>{{.stage = 1}, {.stage = 5}}).restore(in_play)),
                HasSubstr("in [1]: there is no such stage"));
    EXPECT_EQ(hash_of(in_play), before);
}

struct Board {
    std::array<int, 4> cells{};
    auto begin() { return cells.begin(); }
    auto end() { return cells.end(); }
    auto begin() const { return cells.begin(); }
    auto end() const { return cells.end(); }
    std::size_t size() const { return cells.size(); }
    void clear() { cells = {}; }
};

struct Motto {
    std::string words;
    Motto(std::string given = {}) : words(std::move(given)) {}
    operator std::string_view() const { return words; }
};

struct Parlour {
    Board board{};
    Motto motto{};
    std::optional<std::optional<int>> answer{};
    BoundedVector<int> gems{8}, keys{};
    void fields(StateFields& field) {
        field("board", board)("motto", motto)("answer", answer)("gems", gems, {})("keys", keys);
    }
};

TEST(SavedGames, HoldAGamesOwnRangesAndTextsAndKeepTheCapacitiesOfNewFields) {
    const Parlour parlour{{{1, 2, 3, 4}}, {"onward"}, std::optional<int>()};
    EXPECT_EQ(list_fields(carried_over<Parlour>(parlour).value()), list_fields(parlour));
    Parlour later{.keys = BoundedVector<int>(3)};
    later.gems.push_back(1);
    later = carried_over(EarlyHero(), later).value();
    EXPECT_TRUE(later.gems.empty());
    EXPECT_EQ(later.gems.capacity(), 8U);
    EXPECT_EQ(later.keys.capacity(), 3U);
}

TEST(SavedGames, NameTheGameOrTheAssetThatDiffers) {
    const ReplayHeader header{
        .game = "raid", .assets = {{"cave.tmx", 1}, {"foes.toml", 2}}, .seed = 8, .setup = {{"rank", "2"}}};
    const SavedGame saved = parse_saved_game(to_bytes(SavedGame(5, header, 600)), "slot1.save").value();
    EXPECT_EQ(saved.header(), header);
    EXPECT_EQ(saved.tick(), 600);
    int state = 0;
    EXPECT_THAT(cause_of(saved.restore(state, {.game = "duel"})),
                HasSubstr("of the game 'raid', and this is 'duel'"));
    EXPECT_EQ(cause_of(saved.restore(state, {.game = "raid", .assets = {{"cave.tmx", 3}}})),
              "slot1.save: the saved game cannot be loaded: 'cave.tmx' has changed since it was saved, and "
              "'foes.toml' is missing");
    EXPECT_EQ(state, 0);
    ReplayHeader later = header;
    later.rules_version = later.simulation_version = 9;
    later.assets["new.tmx"] = 4;
    EXPECT_TRUE(succeeded(saved.restore(state, later)));
    EXPECT_EQ(state, 5);
}

TEST(SavedGames, ThatAreCutDamagedTooLargeOrLaterAreRefused) {
    const std::string bytes = to_bytes(SavedGame(full_belongings()));
    for (std::size_t size = 1; size < bytes.size(); ++size)
        ASSERT_THAT(cause_of(parse_saved_game(bytes.substr(0, size))), HasSubstr("cut short")) << size;
    for (std::size_t place = 0; place < bytes.size(); ++place) {
        std::string damaged = bytes;
        damaged[place] ^= 4;
        ASSERT_FALSE(parse_saved_game(damaged)) << place;
    }
    std::string later = bytes;
    later[8] = 2;
    EXPECT_THAT(cause_of(parse_saved_game(later)),
                HasSubstr("format version 2, and this program reads only version 1"));
    EXPECT_THAT(cause_of(parse_saved_game(bytes + "\n")), HasSubstr("bytes after its end"));
    EXPECT_THAT(cause_of(parse_saved_game("SHMUPRPL")), HasSubstr("not a saved game"));
    EXPECT_THAT(cause_of(parse_saved_game(std::string(max_saved_game_bytes + 1, 'S'))),
                HasSubstr("at most 64 MiB"));
}

TEST(SavedGames, ThatNestTooDeeplyAreRefused) {
    Belongings bag;
    for (int depth = 0; depth < 200; ++depth) {
        Belongings outer;
        outer.bags.push_back(std::move(bag));
        bag = std::move(outer);
    }
    EXPECT_THAT(cause_of(carried_over<Belongings>(bag)), HasSubstr("nest more than 256 deep"));
}

}  // namespace
}  // namespace shmup::test
