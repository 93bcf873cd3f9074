#include <cmath>
#include <map>
#include <numeric>

#include <gmock/gmock.h>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/base/fields.hpp>
#include <shmup/base/function_ref.hpp>
#include <shmup/base/name.hpp>
#include <shmup/base/result.hpp>
#include <shmup/base/scratch.hpp>

#include "support/allocations.hpp"

namespace shmup {
namespace {

struct Pilot {
    std::string name = "a";
    std::optional<float> shield{};
    std::variant<int, bool> mode{};
    void fields(Fields& field) const { field("name", name)("shield", shield)("mode", mode); }
};

struct Squadron {
    std::vector<Pilot> pilots{2};
    void fields(Fields& field) const { field("pilots", pilots); }
};

TEST(Error, PrintsThePartsThatAreKnown) {
    EXPECT_EQ(to_string({.cause = "bad", .file = "a.toml", .line = 3, .column = 7}), "a.toml:3:7: bad");
    EXPECT_EQ(to_string({.cause = "bad", .file = "a.png"}), "a.png: bad");
    EXPECT_EQ(to_string({.cause = "bad", .line = 1, .column = 2, .excerpt = "AX\n ^"}), "1:2: bad\nAX\n ^");
    EXPECT_EQ(to_string({.cause = "bad"}), "bad");
}

TEST(Fields, EveryChangeAltersTheHashAndIsNamed) {
    const auto differing_path = [](auto change) {
        Squadron changed;
        change(changed);
        EXPECT_NE(hash_of(changed), hash_of(Squadron()));
        return first_difference(Squadron(), changed).value().path;
    };
    EXPECT_EQ(differing_path([](Squadron& s) { s.pilots[1].name = "b"; }), "pilots[1].name");
    EXPECT_EQ(differing_path([](Squadron& s) { s.pilots[0].shield = 0; }), "pilots[0].shield.present");
    EXPECT_EQ(differing_path([](Squadron& s) { s.pilots[0].mode = false; }), "pilots[0].mode.alternative");
    EXPECT_EQ(differing_path([](Squadron& s) { s.pilots.pop_back(); }), "pilots.size");
    EXPECT_FALSE(first_difference(Squadron(), Squadron()));
}

TEST(Fields, HashMeaningAndNotStorage) {
    EXPECT_EQ(hash_of(std::int8_t{-3}), hash_of(std::int64_t{-3}));
    EXPECT_EQ(hash_of(-0.0F), hash_of(0.0F));
    EXPECT_EQ(hash_of(std::array{1, 2}), hash_of(std::vector{1, 2}));
    EXPECT_NE(hash_of(1.0F), hash_of(std::nextafter(1.0F, 2.0F)));
    EXPECT_EQ(first_difference(1.5F, -2.0F).value().right, "-2");
}

TEST(Fields, NameTheEntryOfAMapThatDiffers) {
    const std::map<std::string, int> scores{{"a", 1}, {"b", 2}};
    const std::map<std::string, int> other{{"a", 1}, {"b", 3}};
    EXPECT_NE(hash_of(scores), hash_of(other));
    EXPECT_EQ(first_difference(scores, other).value().path, "[1].second");
}

TEST(Fields, HashAllOfALongStateWithoutAllocating) {
    std::vector<int> numbers(1000);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::uint64_t original = 0;
    EXPECT_EQ(test::allocations_during([&] { original = hash_of(numbers); }), 0);
    for (int& number : numbers) {
        ++number;
        ASSERT_NE(hash_of(numbers), original);
        --number;
    }
}

TEST(Name, IsTheSameFromAnyKindOfText) {
    static_assert(Name("a").bits() == 0xAF63DC4C8601EC8CU && !Name("") && Name("grunt") != "grunts");
    EXPECT_EQ(Name(std::string("grunt")), "grunt");
}

TEST(BoundedVector, RefusesWhenFullAndCopiesKeepTheirRoom) {
    BoundedVector<int> original(2);
    original.push_back(1);
    BoundedVector<int> copy = original;
    const std::size_t allocations = test::allocations_during([&] {
        copy.insert(copy.begin(), 0);
        original = copy;
    });
    EXPECT_EQ(allocations, 0);
    EXPECT_EQ(original.push_back(3), nullptr);
    EXPECT_EQ(std::vector(original.begin(), original.end()), (std::vector{0, 1}));
}

TEST(Scratch, CopiesAreEmptyButRoomy) {
    Scratch<int> events;
    EXPECT_GT(test::allocations_during([&] { events.assign(100, 1); }), 0);
    Scratch<int> copy = events;
    EXPECT_TRUE(copy.empty());
    EXPECT_EQ(test::allocations_during([&] { copy.assign(100, 2); }), 0);
    copy = events;
    EXPECT_TRUE(copy.empty());
}

TEST(FunctionRef, CallsTheOriginal) {
    auto counter = [count = 0](int more) mutable { return count += more; };
    const FunctionRef<int(int)> borrowed = counter;
    borrowed(2);
    EXPECT_EQ(counter(3), 5);
    EXPECT_FALSE(FunctionRef<void()>());
}

TEST(Error, IsWhatAFailedResultThrows) {
    Result<int> result = failure({"no rows", "level.txt", 3, 1});
    EXPECT_THAT([&] { result.value(); }, testing::ThrowsMessage<std::exception>("level.txt:3:1: no rows"));
    EXPECT_THAT([] { require_success(failure({"no room"})); },
                testing::ThrowsMessage<std::exception>("no room"));
    require_success({});
}

}  // namespace
}  // namespace shmup
