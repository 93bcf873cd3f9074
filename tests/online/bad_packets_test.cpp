#include <set>

#include "online/agreement.hpp"
#include "online/messages.hpp"
#include "online/tampered_match.hpp"
#include "online/transfer.hpp"
#include "online/welcome.hpp"
#include "support/allocations.hpp"

namespace shmup::test {
namespace {

using namespace online;
using TappedPacket = SimulatedNetwork::Packet;

std::string packet_of(const Message& message) {
    std::string bytes;
    write_message(bytes, message);
    return bytes;
}

TEST(Wire, InputsComeBackAsTheyWereWrittenAndNoCutCopyIsAccepted) {
    Random random(5);
    for (int round = 0; round < 200; ++round) {
        std::vector<Input> inputs(static_cast<std::size_t>(random.integer(1, 255)));
        Input::Packed packed;
        const double change = random.fraction() * random.fraction();
        for (Input& input : inputs) {
            for (std::uint32_t* word : {&packed.axes, &packed.held, &packed.pressed}) {
                if (random.chance(change))
                    *word = random.chance(0.5) ? 0 : static_cast<std::uint32_t>(random.bits());
            }
            input = Input::unpacked(packed);
        }
        std::string bytes;
        ASSERT_EQ(WireWriter(bytes).inputs(inputs), inputs.size());
        std::vector<Input> read(inputs.size());
        WireReader whole(bytes);
        whole.inputs(read);
        EXPECT_TRUE(whole.valid() && whole.rest().empty() && read == inputs);
        WireReader cut(std::string_view(bytes).substr(0, random.bits() % bytes.size()));
        cut.inputs(read);
        EXPECT_FALSE(cut.valid());
    }
}

TEST(BadPackets, APeerSpeaksOnlyForItsOwnPlayers) {
    constexpr Action forged = custom_action(9);
    SimulatedMatch match(3);
    for (const int peer : {0, 1, 2, 3}) {
        match.add(peer, peer < 3 ? 1 : 0);
        match.run(0.5);
    }
    const std::vector<Input> inputs(30, Input().hold(forged));
    match.network.tap = [&](OnlineTransport::Peer /*to*/, TappedPacket& packet) {
        Message message = read_message(packet.bytes).value();
        auto* update = std::get_if<Update>(&message.body);
        if (packet.from < 2 || update == nullptr) return;
        std::string runs;
        for (const int seat : {0, 1, 2})
            append_run(runs, 900, {seat, update->received[seat], inputs}, update->tick);
        update->runs = runs;
        packet.bytes = packet_of(message);
        // Nor may a stranger use that peer's admission.
        match.network.inject(9, 0, packet_of({1, Goodbye{}}));
    };
    match.run(3);
    const Replay& replay = *match[1].session.replay();
    std::array<int, 3> forged_ticks{};
    for (std::int64_t tick = 0; tick < replay.ticks(); ++tick) {
        for (const int seat : {0, 1, 2}) forged_ticks[seat] += replay.inputs(tick)[seat].held(forged) ? 1 : 0;
    }
    EXPECT_THAT(forged_ticks, testing::ElementsAre(0, 0, testing::Gt(0)));
    EXPECT_EQ(match[0].status().players[1].since_tick, 0);
}

TEST(BadPackets, APlayerThatTalksButGivesNoInputsIsDropped) {
    SimulatedMatch match(3);
    for (const int peer : {0, 1, 2}) {
        match.add(peer);
        match.run(0.5);
    }
    match.network.tap = [&](OnlineTransport::Peer /*to*/, TappedPacket& packet) {
        const Message message = read_message(packet.bytes).value();
        const auto* update = std::get_if<Update>(&message.body);
        if (packet.from == 2 && update != nullptr)
            packet.bytes.resize(packet.bytes.size() - update->runs.size());
    };
    ASSERT_TRUE(match.run_until(2.5, [&] { return !match[0].status().players[2].present; }));
    match.run(1);
    EXPECT_TRUE(match[0].status().players[1].present);
    EXPECT_EQ(match[0].status().players[1].since_tick, 0);
}

TEST(BadPackets, AnotherVersionOfTheProtocolIsNamed) {
    SimulatedMatch match;
    match.add(0);
    match.add(1);
    match.network.tap = [](OnlineTransport::Peer to, TappedPacket& packet) {
        if (to == 0) packet.bytes = packet_of({.body = Hello{.version = 77}}).append("and more");
    };
    match.run(1);
    EXPECT_THAT(error_of(match[1]), testing::HasSubstr("the online protocol's version is 1 there"));
}

TEST(BadPackets, AFloodOfHellosNeitherBloatsTheHostNorStallsTheMatch) {
    SimulatedMatch match;
    match.add(0).game.ballast.assign(20'000, 200);
    match.add(1);
    match.run(2);
    std::size_t answered = 0;
    std::set<Admission> admissions;
    match.network.tap = [&](OnlineTransport::Peer to, TappedPacket& packet) {
        if (to < 2) return;
        ++answered;
        admissions.insert(read_message(packet.bytes).value().admission);
    };
    for (int tick = 0; tick < 300; ++tick) {
        for (int stranger = 2; stranger < 102; ++stranger) {
            match.network.cut(stranger, true);
            match.network.inject(stranger, 0, packet_of({.body = Hello{}}));
        }
        match.run(1.0 / 60);
        ASSERT_LE(match[0].status().spectators, 8);
    }
    EXPECT_LE(answered, 300U * (16 + 8 * 4));
    EXPECT_THAT(admissions, testing::SizeIs(testing::AllOf(testing::Gt(8U), testing::Le(1U + 16 + 5 * 4))));
    EXPECT_EQ(match[0].status().stalls + match[1].status().stalls, 0);
}

TEST(BadPackets, AClaimedSizeTakesNoMemory) {
    Download download(Cargo::welcome, max_transfer_bytes);
    const std::string bytes(chunk_bytes, 'x');
    const std::ptrdiff_t before = bytes_held();
    download.note({Cargo::welcome, max_transfer_bytes + 1, 0, bytes});
    EXPECT_FALSE(download.take_receipt());
    for (const std::size_t index : {0U, 63U, 65U, 60'000U})
        download.note({Cargo::welcome, max_transfer_bytes, index, bytes});
    EXPECT_LT(bytes_held() - before, 200'000);
    EXPECT_FALSE(download.done());
}

TEST(BadPackets, ADamagedWelcomeIsRefusedOrGivesAReplayUpToItsState) {
    SimulatedMatch match;
    match.add(0, 2);
    match.run(3.5);
    Download download(Cargo::welcome, max_transfer_bytes);
    match.network.tap = [&](OnlineTransport::Peer /*to*/, TappedPacket& packet) {
        download.note(std::get<Chunk>(read_message(packet.bytes).value().body));
    };
    match.network.inject(1, 0, packet_of({.body = Hello{}}));
    ASSERT_TRUE(match.run_until(1, [&] { return download.done(); }));
    const std::string& whole = download.bytes();
    ASSERT_TRUE(read_welcome(whole, match.options.header, nullptr));
    Random random(8);
    for (std::size_t at = 0; at < whole.size(); ++at) {
        EXPECT_FALSE(read_welcome(whole.substr(0, at), match.options.header, nullptr));
        std::string damaged = whole;
        damaged[at] = static_cast<char>(random.bits());
        if (const auto welcome = read_welcome(damaged, match.options.header, nullptr)) {
            EXPECT_EQ(welcome->replay.ticks(), 180);
        }
    }
}

// The packets of a short match with a desync, a refusal and a drop.
std::vector<TappedPacket> packets_of_every_kind() {
    std::vector<TappedPacket> packets;
    std::array<int, 7> counts{};
    SimulatedMatch match(3);
    match.network.tap = [&](OnlineTransport::Peer /*to*/, TappedPacket& packet) {
        const int seen = counts[read_message(packet.bytes).value().body.index()]++;
        if (seen < 4 || seen % 40 == 0) packets.push_back(packet);
    };
    for (const int peer : {0, 1, 2, 3}) {
        match.add(peer).game.faulty_tick = peer == 2 ? 70 : -1;
        match.run(0.1);
    }
    match.run(3);
    match.network.links[1].up_cut = true;
    match.run(2.2);
    match.network.links[1].up_cut = false;
    match.run(1);
    EXPECT_THAT(counts, testing::Each(testing::Gt(0)));
    return packets;
}

TEST(BadPackets, NoMutationHarmsTheHonestPeers) {
    const std::vector<TappedPacket> samples = packets_of_every_kind();
    Random random(11);
    for (int round = 0; round < 150; ++round) {
        std::string script;
        for (int order = random.integer(1, 30); order > 0; --order) {
            const TappedPacket& sample = samples[random.bits() % samples.size()];
            const auto flags = static_cast<unsigned>(random.bits());
            std::string bytes = sample.bytes.substr(0, random.chance(0.1) ? random.integer(2, 20) : 255);
            bytes[1] = (flags & stranger) != 0 ? 3 : 2;  // The suspect's admission.
            while (random.chance(0.6)) {
                const std::size_t at = random.bits() % bytes.size();
                bytes[at] = static_cast<char>(random.bits());
            }
            if ((flags & damage) != 0)
                bytes = {static_cast<char>(random.integer(0, 40)),
                         static_cast<char>(1 << random.integer(0, 7))};
            script.append({static_cast<char>(flags), static_cast<char>(bytes.size())}).append(bytes);
        }
        ASSERT_EQ(play_tampered(script), "") << round;
    }
}

}  // namespace
}  // namespace shmup::test
