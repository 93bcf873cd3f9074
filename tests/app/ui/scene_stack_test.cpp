#include <functional>
#include <string>

#include <gtest/gtest.h>

#include <shmup/app/scenes.hpp>

namespace shmup::test {
namespace {

struct Journal {
    std::string lines;
    /// What the top scene does in its next `input`.
    std::function<void(SceneStack<Journal>&)> order;

    std::string take() { return std::exchange(lines, {}); }
};

class Noting : public Scene<Journal> {
public:
    Noting(Journal& journal, std::string name, bool clear = false)
        : journal_(journal), name_(std::move(name)), clear_(clear) {}
    ~Noting() override { note("gone"); }

    void enter(Journal& /*journal*/) override { note("enter"); }
    void input(Journal& journal, Stack& scenes) override {
        if (journal.order) std::exchange(journal.order, {})(scenes);
        note("input");
    }
    void update(Journal& /*journal*/, Stack& /*scenes*/) override { note("update"); }
    void draw(Journal& /*journal*/) override { note("draw"); }
    bool see_through() const override { return clear_; }

private:
    void note(const char* what) { journal_.lines += name_ + "." + what + " "; }

    Journal& journal_;
    std::string name_;
    bool clear_;
};

struct Scenes : testing::Test {
    Journal journal;
    SceneStack<Journal> scenes;

    std::string step() {
        scenes.step(journal);
        return journal.take();
    }
};

TEST_F(Scenes, OnlyTheTopOneRuns) {
    scenes.push<Noting>(journal, "game");
    scenes.push<Noting>(journal, "pause");
    EXPECT_EQ(step(), "pause.enter pause.input pause.update ");
    EXPECT_EQ(step(), "pause.input pause.update ");
}

TEST_F(Scenes, ANewSceneDoesNotSeeTheInputThatOpenedIt) {
    scenes.push<Noting>(journal, "menu");
    journal.order = [&](auto& stack) { stack.template push<Noting>(journal, "game"); };
    EXPECT_EQ(step(), "menu.enter menu.input game.enter ");
    EXPECT_EQ(step(), "game.input game.update ");
}

TEST_F(Scenes, OneThatRemovesItselfLivesToTheEndOfTheStep) {
    scenes.push<Noting>(journal, "menu");
    scenes.push<Noting>(journal, "game");
    journal.order = [&](auto& stack) { stack.template replace<Noting>(journal, "scores"); };
    EXPECT_EQ(step(), "game.enter game.input game.gone scores.enter ");
    journal.order = [](auto& stack) { stack.pop(); };
    EXPECT_EQ(step(), "scores.input scores.gone menu.enter ");
    EXPECT_EQ(scenes.size(), 1U);
}

TEST_F(Scenes, DrawingStartsAtTheHighestOneThatHidesTheRest) {
    scenes.push<Noting>(journal, "menu");
    scenes.push<Noting>(journal, "game");
    scenes.push<Noting>(journal, "pause", true);
    scenes.push<Noting>(journal, "sure", true);
    scenes.draw(journal);
    EXPECT_EQ(journal.take(), "sure.enter game.draw pause.draw sure.draw ");
}

TEST_F(Scenes, AnEmptyStackDoesNothing) {
    scenes.push<Noting>(journal, "game", true);
    scenes.clear();
    scenes.pop();
    scenes.draw(journal);
    EXPECT_TRUE(scenes.empty());
    EXPECT_EQ(step(), "game.gone ");
}

}  // namespace
}  // namespace shmup::test
