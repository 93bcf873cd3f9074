#include <gmock/gmock.h>

#include "support/virtual_display.hpp"

#ifdef TANKS_HAS_NET

#include <chrono>
#include <thread>

#include <shmup/formats/replay_file.hpp>
#include <shmup/formats/saved_game_file.hpp>
#include <shmup/net.hpp>
#include <shmup/online/session.hpp>

#include "matches.hpp"

namespace tanks {
namespace {

using testing::HasSubstr;

/// Peers are processes of their own, on this machine's loopback address.
struct Online : testing::Test {
    using Peer = shmup::test::Background;

    shmup::test::ScratchFolder home;
    const std::string program =
        "env XDG_DATA_HOME=" + file("") + " " + shmup::test::shell_word(TANKS_PROGRAM) + " --mute ";
    const std::string headless = program + "--headless ";
    std::optional<Peer> host;
    std::string address;

    std::string file(const char* name) const { return shmup::test::shell_word(home.path() / name); }

    /// Hosts on a port that the system chooses.
    bool start_host(const std::string& flags) {
        host.emplace(headless + "--host 127.0.0.1:0 " + flags);
        if (!shmup::test::eventually([&] { return host->err().ends_with('\n'); })) return false;
        const std::string said = host->err();
        const std::size_t at = said.find("127.0.0.1:");
        if (at != std::string::npos) address = said.substr(at, said.find('\n') - at);
        return !address.empty();
    }

    /// Plays in this process, with other rules than the program's: the second tank scores on tick 20.
    void play_wrongly_against(Peer& program_peer, OnlineTransport& transport) const {
        Peer(headless + "--ticks 0 --save " + file("start.save")).finish();
        const ReplayHeader header = load_saved_game(home.path() / "start.save").value().header();
        struct WrongGame : Game {
            void step(std::span<const Input> inputs) {
                Game::step(inputs);
                if (world.tick() == 20) ++tanks[1].score;
            }
        } game{game_in(game_data().arenas[0])};
        OnlineSession<WrongGame> session(transport, {.header = header});
        for (int tick = 0; tick < 3600 && program_peer.running(); ++tick) {
            session.step(game, Input());
            std::this_thread::sleep_for(std::chrono::milliseconds(16));
        }
    }

    /// The program's own state must be the one that its replay leads to, and the other must differ.
    void expect_desync_files(const std::string& said) const {
        const std::filesystem::path folder = home.path() / "libshmup-tanks";
        EXPECT_THAT(said, HasSubstr(folder.string()));
        const Result<SavedGame> ours = load_saved_game(folder / "desync_ours.save");
        ASSERT_TRUE(ours) << said;
        const std::string ticks = "--ticks " + std::to_string(ours->tick());
        const auto line_from = [&](const char* flag, const char* name) {
            return Peer(headless + ticks + flag + shmup::test::shell_word(folder / name)).finish().out;
        };
        const std::string our_line = line_from(" --load ", "desync_ours.save");
        EXPECT_THAT(our_line, HasSubstr("hash"));
        EXPECT_EQ(line_from(" --replay ", "desync.replay"), our_line);
        EXPECT_THAT(line_from(" --load ", "desync_theirs.save"),
                    testing::AllOf(HasSubstr("hash"), testing::Ne(our_line)));
    }
};

TEST_F(Online, PlayersAndASpectatorEndAsTheReplayDoesOverABadLink) {
    const std::string link = " --password swordfish --lag 40 --loss 10";
    ASSERT_TRUE(start_host("--players 3 --mode siege --arena 2 --seed 8 --ticks 150" + link)) << host->err();
    Peer spectator(headless + "--watch " + address + " --password swordfish --record " + file("seen.replay"));
    // Its recording begins when it has joined.
    ASSERT_TRUE(
        shmup::test::eventually([&] { return std::filesystem::exists(home.path() / "seen.replay"); }));
    Peer second(headless + "--join " + address + link), third(headless + "--join " + address + link);
    const std::string line = host->finish().out;
    EXPECT_THAT(line, HasSubstr(R"("ticks":150,)"));
    for (Peer* peer : {&*host, &second, &third, &spectator}) {
        const shmup::test::Finished ended = peer->finish();
        EXPECT_EQ(ended.status, 0) << ended.err;
        EXPECT_EQ(ended.out, line);
    }
    EXPECT_EQ(Peer(headless + "--replay " + file("seen.replay")).finish().out, line);
}

TEST_F(Online, APeersOwnTicksTakeOnlyThatPeerOut) {
    ASSERT_TRUE(start_host("--ticks 70 --record " + file("host.replay"))) << host->err();
    const shmup::test::Finished early = Peer(headless + "--ticks 25 --join " + address).finish();
    EXPECT_EQ(early.status, 0) << early.err;
    EXPECT_THAT(host->finish().out, HasSubstr(R"("ticks":70,)"));
    EXPECT_EQ(early.out, Peer(headless + "--ticks 25 --replay " + file("host.replay")).finish().out);
}

TEST_F(Online, AMatchsReplayPlaysAfterItsLevelHasMoved) {
    const std::string arena = "#########\n#1.....2#\n#.......#\n#########\n";
    home.write("own.txt", arena);
    home.write("moved.txt", arena);
    const std::string level = " --level " + file("own.txt");
    ASSERT_TRUE(start_host("--ticks 30 --record " + file("host.replay") + level)) << host->err();
    EXPECT_EQ(Peer(headless + "--join " + address + level).finish().status, 0);
    const std::string line = host->finish().out;
    std::filesystem::remove(home.path() / "own.txt");
    const shmup::test::Finished played =
        Peer(headless + "--replay " + file("host.replay") + " --level " + file("moved.txt")).finish();
    EXPECT_EQ(played.out, line) << played.err;
}

TEST_F(Online, APlayerWhoComesBackWithItsIdentityGetsItsTankAgain) {
    ASSERT_TRUE(start_host("--ticks 600")) << host->err();
    const std::string join = headless + "--join " + address, identity = " --identity " + file("me");
    EXPECT_EQ(Peer(join + identity + " --ticks 5").finish().status, 0);
    const shmup::test::Finished back = Peer(join + identity).finish();
    EXPECT_THAT(back.out, HasSubstr(R"("ticks":600,)")) << back.err;
    EXPECT_EQ(host->finish().out, back.out);
}

TEST_F(Online, ARefusalSaysWhyAndTheHostWaitsOn) {
    home.write("own.txt", "1....\n....2\n");
    const std::string level = " --level " + file("own.txt");
    ASSERT_TRUE(start_host("--ticks 10 --password right" + level)) << host->err();
    for (const auto& [flags, cause] :
         {std::pair{" --password wrong", "password"}, {" --password right", "own.txt"}}) {
        const shmup::test::Finished refused = Peer(headless + "--join " + address + flags).finish();
        EXPECT_EQ(refused.status, 1);
        EXPECT_THAT(refused.err, HasSubstr(cause));
    }
    const std::string line = Peer(headless + "--password right --join " + address + level).finish().out;
    EXPECT_THAT(line, HasSubstr(R"("ticks":10,)"));
    EXPECT_EQ(host->finish().out, line);
}

TEST_F(Online, AGuestThatDesyncsNamesTheFieldAndKeepsBothStatesAndTheReplay) {
    UdpTransport transport = UdpTransport::listen("127.0.0.1:0").value();
    Peer guest(headless + "--join " + transport.address());
    play_wrongly_against(guest, transport);
    const shmup::test::Finished ended = guest.finish();
    EXPECT_EQ(ended.status, 1);
    EXPECT_THAT(ended.err, HasSubstr("score"));
    expect_desync_files(ended.err);
}

TEST_F(Online, AHostPlaysOnAfterADesyncAndKeepsItsFilesToo) {
    ASSERT_TRUE(start_host("--ticks 120")) << host->err();
    UdpTransport transport = UdpTransport::connect(address).value();
    play_wrongly_against(*host, transport);
    const shmup::test::Finished ended = host->finish();
    EXPECT_THAT(ended.out, HasSubstr(R"("ticks":120,)"));
    expect_desync_files(ended.err);
}

TEST_F(Online, BadFlagsExitWith1) {
    for (const char* flags :
         {"--host 127.0.0.1", "--host ''", "--join 127.0.0.1:70000", "--loss 101",
          "--host 127.0.0.1:0 --ticks 0", "--host 127.0.0.1:0 --watch 127.0.0.1:0",
          "--host 127.0.0.1:0 --rollback-test", "--host 127.0.0.1:0 --mode siege --players 1"}) {
        const shmup::test::Finished run = Peer(headless + flags).finish();
        EXPECT_EQ(run.status, 1) << flags;
        EXPECT_NE(run.err, "") << flags;
    }
}

TEST_F(Online, APersonJoinsThroughTheMenus) {
    ASSERT_TRUE(start_host("--ticks 40 --arena 3")) << host->err();
    const shmup::test::VirtualDisplay display;
    shmup::test::WindowedProgram game(display, program);
    ASSERT_TRUE(game.wait_for_window()) << game.err();
    display.tap("Escape Up Up Up Up Return Up Up Return");
    const shmup::Rect caret{{-295, 50}, {295, 70}};
    ASSERT_TRUE(shmup::test::eventually([&] { return game.screenshot().count(0xFFD25A, caret) > 10; }));
    display.tap("BackSpace BackSpace BackSpace BackSpace");
    display.type(address.substr(address.find(':') + 1));
    display.tap("Return Up Up Return");
    const std::string line = host->finish().out;
    EXPECT_THAT(line, HasSubstr(R"("ticks":40,)"));
    display.tap("Escape Escape Escape Return");
    EXPECT_EQ(game.finish().out, line);
}

}  // namespace
}  // namespace tanks

#endif
