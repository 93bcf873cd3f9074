// The input is a list of what happens to the messages of one connection, since a fuzzer cannot guess keys.
// Each letter works on the message in hand:
//
//     q    take the client's next request      H      give it to the host, and take any reply
//     c    take a packet of the client's       C      give it to the client
//     h    take a packet of the host's         x A B  flip the bits B of its byte A
//     o A  take the Ath message so far         s A    make it A bytes long

#include "net/sealing/handshake.hpp"

#include <set>

#include "fuzz/targets/invariants.hpp"
#include "fuzz/targets/targets.hpp"
#include "net/udp/address.hpp"
#include "net/udp/datagram_filter.hpp"

namespace shmup::fuzz {
namespace {

using namespace detail::net;

class Wire {
public:
    /// Returns how many packets arrived.
    int follow(std::string_view letters) {
        letters_ = letters;
        while (!letters_.empty()) {
            act(next());
            past_.push_back(message_);
        }
        return arrived_;
    }

private:
    std::uint8_t next() {
        if (letters_.empty()) return 0;
        const auto letter = static_cast<std::uint8_t>(letters_.front());
        letters_.remove_prefix(1);
        return letter;
    }

    Bytes fresh_packet(std::set<Bytes>& on_the_way) const {
        const std::string name = std::to_string(past_.size());
        return *on_the_way.emplace(name.begin(), name.end()).first;
    }

    void arrive(std::set<Bytes>& on_the_way) {
        require(on_the_way.erase(payload_) == 1, "a packet arrives as the other end sent it, and once");
        ++arrived_;
    }

    void give_to_host() {
        Bytes reply;
        if (host_.receive(host_own_, true, message_, payload_, reply)) arrive(to_host_);
        require(reply.size() <= message_.size(), "a reply is no longer than its request");
        require(!host_.admitted() || host_.client() == client_own_.public_key(),
                "only the client is admitted");
        if (!reply.empty()) message_ = reply;
    }

    void act(std::uint8_t letter) {
        if (letter == 'q') client_.request(message_);
        if (letter == 'c' && client_.admitted()) client_.seal(fresh_packet(to_host_), message_);
        if (letter == 'h' && host_.admitted()) host_.seal(fresh_packet(to_client_), message_);
        if (letter == 'o' && !past_.empty()) message_ = past_[next() % past_.size()];
        if (letter == 'H') give_to_host();
        // The host's answer to a proof is an empty packet.
        if (letter == 'C' && client_.receive(client_own_, message_, payload_) && !payload_.empty())
            arrive(to_client_);
        if (letter == 's') message_.resize(next());
        if (letter == 'x' && !message_.empty()) {
            const std::size_t place = next() % message_.size();
            message_[place] ^= next();
        }
    }

    Credentials host_own_ = Credentials::for_host("", "").value();
    Credentials client_own_ = Credentials::for_client("", "").value();
    HostHandshake host_;
    ClientHandshake client_{client_own_, std::nullopt};
    std::string_view letters_;
    Bytes message_, payload_;
    std::vector<Bytes> past_;
    std::set<Bytes> to_host_, to_client_;
    int arrived_ = 0;
};

}  // namespace

bool try_handshake(std::string_view bytes) {
    // The same bytes also try the other two readers, which neither look up nor send anything.
    is_allowed_datagram({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    if (const Result<UdpAddress> address = parse_address(bytes, false)) {
        const Result<UdpAddress> again = parse_address(text_of(*address), false);
        require(again && text_of(*again) == text_of(*address), "an address reads back as it is written");
    }
    return Wire().follow(bytes) > 0;
}

}  // namespace shmup::fuzz
