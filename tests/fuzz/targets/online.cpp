#include "fuzz/targets/invariants.hpp"
#include "fuzz/targets/targets.hpp"
#include "online/messages.hpp"
#include "online/tampered_match.hpp"

namespace shmup::fuzz {

// It accepts a script whose first order holds a well-formed packet, but plays any.
bool try_online(std::string_view script) {
    const std::string fault = test::play_tampered(script);
    require(fault.empty(), fault.c_str());
    return script.size() > 2 && online::read_message(script.substr(2, static_cast<std::uint8_t>(script[1])));
}

}  // namespace shmup::fuzz
