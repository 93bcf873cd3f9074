#include "firing.hpp"

namespace shmup::test::bulletml {
namespace {

using std::string;
using testing::ElementsAre;
using testing::IsEmpty;

string heading(const string& type, const string& formula) {
    return typed("direction", type, formula);
}

string pace(const string& type, const string& formula) {
    return typed("speed", type, formula);
}

string shoot(const string& course = "", const string& bullet = "") {
    return xml("fire", course + xml("bullet", bullet));
}

string rest(const string& ticks) {
    return xml("wait", ticks);
}

string times(const string& count, const string& commands) {
    return xml("repeat", xml("times", count) + xml("action", commands));
}

string change(const string& tag, const string& goals, const string& term) {
    return xml(tag, goals + xml("term", term));
}

string refer(const string& tag, const string& label, const std::vector<string>& values = {}) {
    string inside;
    for (const string& value : values) inside += xml("param", value);
    return labelled(tag, label, inside);
}

/// Commands that reveal their owner's position, direction and speed, by firing on five ticks in a row.
string probes() {
    return times("5", shoot(heading("relative", "0") + pace("relative", "0")) + rest("1"));
}

/// What `probes` show of a bullet that is fired at 10 degrees and speed 2, and starts with these commands.
Firing probes_after(const string& commands) {
    Firing firing =
        firing_of(top(shoot(heading("absolute", "10") + pace("", "2"), xml("action", commands + probes()))));
    firing.shots.erase(firing.shots.begin());
    return firing;
}

double value_of(const string& formula) {
    return firing_of(top(shoot(pace("", formula))), 1).shots.at(0).speed;
}

TEST(BulletmlShots, AreAimedAtSpeedOneByDefault) {
    const Firing firing = firing_of(top(shoot() + shoot(heading("", "10")) + shoot(heading("aim", "-20"))));
    EXPECT_THAT(firing.directions(), about({90, 100, 70}));
    EXPECT_THAT(firing.speeds(), about({1, 1, 1}));
}

TEST(BulletmlShots, GoClockwiseFromUp) {
    const Firing firing =
        firing_of(top(shoot(heading("absolute", "30"), xml("action", rest("2") + shoot()))));
    ASSERT_THAT(firing.ticks(), ElementsAre(1, 4));
    EXPECT_TRUE(near(firing.shots[1].position, {1, 1.732F}));
    EXPECT_NEAR(firing.shots[1].direction, 91.002, 0.001);  // Aimed from where the bullet is.
}

TEST(BulletmlShots, MayBeRelativeToAnEmitterThatFacesDown) {
    const Firing firing = firing_of(top(shoot(heading("relative", "200") + pace("relative", "3"))));
    EXPECT_THAT(firing.directions(), about({20}));
    EXPECT_THAT(firing.speeds(), about({3}));
}

TEST(BulletmlShots, TakeTheBulletsValuesOverTheFires) {
    const string course = heading("absolute", "10") + pace("", "2");
    const Firing firing =
        firing_of(top(shoot(course, heading("absolute", "20")) + shoot(course, pace("", "3")) +
                      shoot(course, heading("sequence", "5") + pace("sequence", "5"))));
    EXPECT_THAT(firing.directions(), about({20, 10, 15}));
    EXPECT_THAT(firing.speeds(), about({2, 3, 7}));
}

TEST(BulletmlShots, InSequenceStartFromTheAimAndSpeedOneAndGoOnAcrossFires) {
    const string next = shoot(heading("sequence", "7") + pace("sequence", "0.5"));
    const Firing firing = firing_of(top(next + next + rest("3") + xml("action", next) + shoot() + next));
    EXPECT_THAT(firing.directions(), about({90, 97, 104, 90, 97}));
    EXPECT_THAT(firing.speeds(), about({1, 1.5, 2, 1, 1.5}));
}

TEST(BulletmlShots, InSequenceAlsoFollowTheGoalOfAChange) {
    const Firing firing = firing_of(top(change("changeDirection", heading("absolute", "40"), "9") +
                                        change("changeSpeed", pace("", "3"), "9") +
                                        shoot(heading("sequence", "1") + pace("sequence", "1"))));
    EXPECT_THAT(firing.directions(), about({41}));
    EXPECT_THAT(firing.speeds(), about({4}));
}

TEST(BulletmlShots, CarryTheirBulletsLabel) {
    const Firing firing =
        firing_of(top(xml("fire", refer("bulletRef", "seed")) + shoot(), labelled("bullet", "seed")));
    EXPECT_THAT(firing.all(&Fired::label), ElementsAre(Name("seed"), Name()));
}

TEST(BulletmlChanges, StartOnTheNextTickAndDoNotBlock) {
    const Firing firing = probes_after(change("changeSpeed", pace("", "5"), "3.9"));
    EXPECT_THAT(firing.ticks(), ElementsAre(2, 3, 4, 5, 6));
    EXPECT_THAT(firing.speeds(), about({2, 3, 4, 5, 5}));
    EXPECT_THAT(probes_after(change("changeSpeed", pace("", "5"), "0")).speeds(), about({2, 5, 5, 5, 5}));
}

TEST(BulletmlChanges, OfSpeedAreRelativeOrAStepATick) {
    EXPECT_THAT(probes_after(change("changeSpeed", pace("relative", "-4"), "2")).speeds(),
                about({2, 0, -2, -2, -2}));
    EXPECT_THAT(probes_after(change("changeSpeed", pace("sequence", "2"), "3")).speeds(),
                about({2, 4, 6, 8, 8}));
}

TEST(BulletmlChanges, OfDirectionTurnTheShorterWay) {
    const auto turn = [](const string& type, const string& formula) {
        return probes_after(change("changeDirection", heading(type, formula), "2")).directions();
    };
    EXPECT_THAT(turn("absolute", "330"), about({10, 350, 330, 330, 330}));
    EXPECT_THAT(turn("relative", "300"), about({10, 340, 310, 310, 310}));
    EXPECT_THAT(turn("relative", "180"), about({10, 280, 190, 190, 190}));
    EXPECT_THAT(turn("", "0"), about({10, 50, 90, 90, 90}));
    EXPECT_THAT(turn("sequence", "150"), about({10, 160, 310, 310, 310}));
}

TEST(BulletmlChanges, ReplaceAnEarlierOneOfTheirKind) {
    const Firing firing = probes_after(change("changeSpeed", pace("", "12"), "10") + rest("1") +
                                       change("changeSpeed", pace("", "1"), "2"));
    EXPECT_THAT(firing.speeds(), about({3, 2, 1, 1, 1}));
}

/// Lists each steer of a bullet that runs these actions, with its tick. The bullet is frozen on some ticks.
std::vector<float> steers_of(const string& actions, std::uint64_t seed) {
    Scripts scripts({.seed = seed});
    scripts.start(compile_bulletml(xml("bulletml", actions)).value(), {{1, true}});
    std::vector<float> history;
    for (int tick = 0; tick < 1500; ++tick) {
        const auto frozen = [&](ScriptOwner) { return tick % 97 == 0; };
        for (const ScriptSteer& steer : scripts.step({.frozen = frozen}).steers) {
            history.insert(history.end(),
                           {static_cast<float>(tick), steer.velocity.x, steer.velocity.y, steer.direction});
        }
    }
    return history;
}

// An action that wakes on every tick keeps its script out of the SIMD lanes.
TEST(BulletmlChanges, SteerAlikeWhetherOrNotTheScriptIsWoken) {
    const auto both = [](const string& goal, const string& turn_term, const string& speed_term) {
        return change("changeDirection", goal, turn_term) +
               change("changeSpeed", pace("", "4*$rand-2"), speed_term);
    };
    const string any = heading("relative", "900*$rand");
    const string weaving =
        labelled("action", "top1",
                 times("99", both(any, "10", "10") + rest("8+6*$rand") + both(any, "9*$rand", "9*$rand") +
                                 rest("12") + both(heading("absolute", "90"), "7", "7") + rest("9") +
                                 both(any, "$rand*$rand*400", "0") + rest("$rand*$rand*400")));
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const std::vector<float> alone = steers_of(weaving, seed);
        ASSERT_GT(alone.size(), 1000U);
        const string waker = labelled("action", "top2", times("9999", rest("1")));
        ASSERT_EQ(hash_of(alone), hash_of(steers_of(weaving + waker, seed))) << seed;
    }
}

TEST(BulletmlChanges, EndExactlyOnAnAxis) {
    const string turn =
        change("changeDirection", heading("absolute", "90"), "7") + change("changeSpeed", pace("", "2"), "7");
    for (const string& commands : {turn, turn + rest("99")}) {
        const std::vector<float> steers = steers_of(labelled("action", "top", commands), 0);
        ASSERT_EQ(steers.size(), 7U * 4);
        EXPECT_THAT(std::vector(steers.end() - 3, steers.end()), ElementsAre(2, 0, 0));
    }
}

TEST(BulletmlChanges, OutlastTheirAction) {
    const Firing firing = firing_of(
        top(change("changeSpeed", pace("", "4"), "4"), labelled("action", "top2", rest("5") + shoot())));
    EXPECT_TRUE(near(firing.shots.at(0).position, {0, -10}));
}

TEST(BulletmlAccel, AddsAVelocityWhoseVerticalPointsDown) {
    const auto drift = [](const string& type) {
        const string accel =
            change("accel", typed("horizontal", type, "1") + typed("vertical", type, "2"), "2");
        const Firing firing = probes_after(accel + rest("2") + accel);
        EXPECT_THAT(firing.speeds(), about({2, 2, 2, 2, 2}));
        const Firing plain = probes_after("");
        return firing.shots.at(4).position - firing.shots.at(3).position - plain.shots.at(1).position;
    };
    EXPECT_TRUE(near(drift(""), {1, -2}));
    EXPECT_TRUE(near(drift("relative"), {2, -4}));
    EXPECT_TRUE(near(drift("sequence"), {4, -8}));
}

TEST(BulletmlHorizontalFiles, TurnAbsoluteDirectionsAndAccel) {
    const string commands = change("accel", xml("horizontal", "1") + xml("vertical", "2"), "1") + rest("2") +
                            shoot(heading("absolute", "100")) + shoot(heading("aim", "0")) +
                            shoot(heading("relative", "0"));
    const Firing firing = firing_of(typed("bulletml", "horizontal", labelled("action", "top", commands)));
    EXPECT_THAT(firing.directions(), about({10, 90.585, 180}));
    EXPECT_TRUE(near(firing.shots.at(0).position, {2, 1}));
}

TEST(BulletmlWaits, AreTruncatedAndUnderOneDoNotYield) {
    const string waits =
        rest("0.9") + rest("0.9") + shoot() + rest("-5") + rest("2.9") + shoot() + rest("1") + shoot();
    EXPECT_THAT(firing_of(top(waits)).ticks(), ElementsAre(1, 3, 4));
    // In floats, this wait would round up to 3.
    EXPECT_THAT(firing_of(top(rest("3 - 0.00000001") + shoot())).ticks(), ElementsAre(3));
}

TEST(BulletmlRepeats, AreTruncatedAndRunAtLeastOnce) {
    EXPECT_EQ(firing_of(top(times("2.9", shoot()))).shots.size(), 2U);
    EXPECT_EQ(firing_of(top(times("0", shoot()) + times("-3", shoot()))).shots.size(), 2U);
    EXPECT_THAT(firing_of(top(times("2", times("3", shoot()) + rest("4")))).ticks(),
                ElementsAre(1, 1, 1, 5, 5, 5));
}

TEST(BulletmlVanish, TakesEffectAtTheEndOfTheTick) {
    const string vanishing = xml("vanish") + shoot() + rest("1") + shoot();
    EXPECT_THAT(firing_of(top(vanishing)).ticks(), ElementsAre(1));
    const Firing firing = firing_of(top(shoot("", xml("action", vanishing))));
    EXPECT_THAT(firing.ticks(), ElementsAre(1, 2));
    EXPECT_EQ(firing.bullets_left, 1U);
}

TEST(BulletmlTopActions, RunSideBySideWithSequencesOfTheirOwn) {
    const string next = rest("1") + shoot(heading("sequence", "1"));
    const Firing firing = firing_of(
        xml("bulletml", labelled("action", "top1", shoot(heading("absolute", "10")) + next) +
                            labelled("action", "stop", shoot()) +
                            labelled("action", "topmost", shoot(heading("absolute", "20")) + next)));
    EXPECT_THAT(firing.ticks(), ElementsAre(1, 1, 2, 2));
    EXPECT_THAT(firing.directions(), about({10, 20, 11, 21}));
}

TEST(BulletmlTopActions, DoNotReturnToTheActionThatCalledThem) {
    const Firing firing = firing_of(top(rest("1") + refer("actionRef", "top2") + shoot(pace("", "9")),
                                        labelled("action", "top2", shoot(pace("", "2")))));
    EXPECT_THAT(firing.speeds(), about({2, 2}));
}

TEST(BulletmlTopActions, TakeTheScriptsArguments) {
    const string action = shoot(pace("", "10 * $1 + $2"));
    const Script script = compile_bulletml(top(action, labelled("action", "top2", action))).value();
    EXPECT_THAT(firing_of(script, 1, {3}).speeds(), about({31, 31}));
    EXPECT_THAT(firing_of(script.find("top2"), 1, {3, 4}).speeds(), about({34}));
    EXPECT_FALSE(script.find("top3"));
}

TEST(BulletmlBulletsActions, RunInTurnATickApartWithReferencesLast) {
    const auto marker = [](const string& speed) { return shoot(pace("", speed)); };
    const Firing firing = firing_of(top(shoot("", refer("actionRef", "last") + xml("action", marker("2")) +
                                                      xml("action") + xml("action", marker("3"))),
                                        labelled("action", "last", marker("4"))));
    EXPECT_THAT(firing.speeds(), about({1, 2, 3, 4}));
    EXPECT_THAT(firing.ticks(), ElementsAre(1, 2, 4, 5));
}

TEST(BulletmlBulletsActions, TakeATickEvenToDoNothing) {
    const string idle = xml("action", change("accel", "", "9"));
    EXPECT_THAT(firing_of(top(shoot("", idle + xml("action", shoot())))).ticks(), ElementsAre(1, 3));
}

TEST(BulletmlBulletsActions, CountTheirWaitsFromTheFirstOnesStart) {
    const Firing firing =
        firing_of(top(shoot("", xml("action", shoot()) + xml("action", rest("3") + shoot() + rest("2")) +
                                    xml("action", shoot()))));
    EXPECT_THAT(firing.ticks(), ElementsAre(1, 2, 5, 7));
}

TEST(BulletmlParameters, PassThroughEveryKindOfReferenceAndIntoBullets) {
    const string definitions =
        labelled("action", "a", refer("fireRef", "f", {"$1 + 1", "$2"}) + shoot(pace("", "$1"))) +
        labelled("fire", "f", heading("absolute", "$2") + refer("bulletRef", "b", {"$1 * 10"})) +
        labelled("bullet", "b", pace("", "$1") + labelled("action", "inner", shoot(pace("", "$1 + $2"))));
    const Firing firing = firing_of(top(refer("actionRef", "a", {"2", "45"}), definitions));
    EXPECT_THAT(firing.speeds(), about({30, 2, 31}));  // A missing one is 1.
    EXPECT_NEAR(firing.shots.at(0).direction, 45, 0.001);
}

TEST(BulletmlParameters, AreEvaluatedOnceAtTheReference) {
    const string twice = shoot(pace("", "$1")) + shoot(pace("", "$1"));
    Scripts scripts;
    scripts.start(
        compile_bulletml(top(times("2", refer("actionRef", "a", {"$rand"})), labelled("action", "a", twice)))
            .value());
    const auto fires = scripts.step().fires;
    ASSERT_EQ(fires.size(), 4U);
    EXPECT_EQ(fires[0].speed, fires[1].speed);
    EXPECT_NE(fires[1].speed, fires[2].speed);
}

TEST(BulletmlParameters, GoUpToTwelve) {
    const std::vector<string> values{"1", "2", "3", "4", "5", "6", "7", "8", "9", "20", "30", "40"};
    const Firing firing = firing_of(
        top(refer("actionRef", "a", values), labelled("action", "a", shoot(pace("", "$10 + $12")))));
    EXPECT_THAT(firing.speeds(), about({60}));
}

TEST(BulletmlLabels, MeanTheLaterOfTwoAndAreApartForEachKind) {
    const string definitions = labelled("bullet", "x", pace("", "2")) +
                               labelled("bullet", "x", pace("", "3")) +
                               labelled("action", "x", xml("fire", refer("bulletRef", "x")));
    EXPECT_THAT(firing_of(top(refer("actionRef", "x"), definitions)).speeds(), about({3}));
}

TEST(BulletmlRecursion, GoesOnForEverFromAnActionsEnd) {
    const Firing firing = firing_of(
        top(refer("actionRef", "a", {"1"}),
            labelled("action", "a",
                     shoot(pace("", "$1")) + rest("1") + xml("action", refer("actionRef", "a", {"$1 + 1"})))),
        3000);
    EXPECT_THAT(firing.faults, IsEmpty());
    EXPECT_EQ(firing.shots.back().speed, 3000);
}

TEST(BulletmlRecursion, WithoutAWaitIsAFaultThatNamesItsLine) {
    const Firing firing = firing_of(top("\n\n" + refer("actionRef", "top")));
    ASSERT_EQ(firing.faults.size(), 1U);
    EXPECT_EQ(to_string(firing.faults[0]), "test.xml:3: the script never waits");
}

TEST(BulletmlFormulas, HaveTheUsualPrecedence) {
    EXPECT_EQ(value_of("2 + 3 * 4 - 10 / 4 / 5"), 13.5);
    EXPECT_EQ(value_of("10 - 3 - (2 + 1) * -2"), 13);
    EXPECT_EQ(value_of("\r\n\t$rank*8+$rand\r\n"), 2.75);
    EXPECT_EQ(value_of("-(-3) + +2"), 5);
    EXPECT_EQ(value_of("1e2 + .5 + 2."), 102.5);
    EXPECT_EQ(value_of("1 <!-- and --> + <![CDATA[2]]> &#43; 4"), 7);
}

TEST(BulletmlFormulas, TakeRemaindersWithTheDividendsSignAndDivideByZeroToZero) {
    EXPECT_EQ(value_of("1 + 7.5 % 2 * 2"), 4);
    EXPECT_EQ(value_of("-7 % (16 * $rank)"), -3);
    EXPECT_EQ(value_of("3 + 1 / ($rank - 0.25) + 1 % 0"), 3);
}

}  // namespace
}  // namespace shmup::test::bulletml
