#include "net/udp/address.hpp"

#include <algorithm>

namespace shmup::detail::net {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

// A leading zero is refused, since some systems would read the number as octal.
std::optional<int> address_number(std::string_view text, int most) {
    if (text.empty() || text.size() > 5 || text.find_first_not_of(decimal_digits) != std::string_view::npos ||
        (text.size() > 1 && text[0] == '0')) {
        return std::nullopt;
    }
    int number = 0;
    for (const char digit : text) number = number * 10 + (digit - '0');
    return number <= most ? std::optional(number) : std::nullopt;
}

std::optional<Ipv4> parse_ip(std::string_view text) {
    if (text == "localhost") return Ipv4{127, 0, 0, 1};
    if (std::count(text.begin(), text.end(), '.') != 3) return std::nullopt;
    Ipv4 ip{};
    for (std::uint8_t& part : ip) {
        const std::size_t end = std::min(text.find('.'), text.size());
        const std::optional<int> number = address_number(text.substr(0, end), 255);
        if (!number) return std::nullopt;
        part = static_cast<std::uint8_t>(*number);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return ip;
}

// Its last label must start with a letter, so that a mistyped number is never looked up.
bool is_host_name(std::string_view text) {
    const auto is_letter = [](char sign) {
        return (sign >= 'a' && sign <= 'z') || (sign >= 'A' && sign <= 'Z');
    };
    const auto is_allowed = [&](char sign) {
        return is_letter(sign) || (sign >= '0' && sign <= '9') || sign == '-' || sign == '.';
    };
    const std::string_view last = text.substr(text.rfind('.') + 1);
    return !last.empty() && is_letter(last[0]) && text[0] != '.' &&
           text.find("..") == std::string_view::npos && std::all_of(text.begin(), text.end(), is_allowed);
}

}  // namespace

Result<UdpAddress> parse_address(std::string_view text, bool hosting) {
    if (text.size() > 300) return failure({.cause = "the address is over 300 characters long"});
    const auto refuse = [given = text](const char* cause) {
        return failure({.cause = std::string("bad address '").append(given).append("': ").append(cause)});
    };
    constexpr std::string_view blanks = " \t\r\n";
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));

    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos || colon != text.rfind(':') || colon == 0)
        return refuse("write ADDR:PORT, such as 127.0.0.1:7777; IPv6 is not supported");
    const std::optional<int> port = address_number(text.substr(colon + 1), 65535);
    if (!port || (*port == 0 && !hosting)) return refuse("the port must be from 1 to 65535");

    UdpAddress address{.port = static_cast<std::uint16_t>(*port)};
    const std::string_view machine = text.substr(0, colon);
    if (const std::optional<Ipv4> ip = parse_ip(machine)) {
        if ((*ip)[0] >= 224 || ((*ip)[0] == 0 && !hosting)) return refuse("it is not one machine's address");
        address.ip = *ip;
    } else if (hosting) {
        return refuse("a host needs four numbers from 0 to 255, such as 127.0.0.1");
    } else if (is_host_name(machine)) {
        address.name = machine;
    } else {
        return refuse("it is neither four numbers from 0 to 255 nor a host name");
    }
    return address;
}

std::string text_of(const UdpAddress& address) {
    std::string text = address.name;
    if (text.empty()) {
        for (const int part : address.ip) text.append(text.empty() ? "" : ".").append(std::to_string(part));
    }
    return text.append(":").append(std::to_string(address.port));
}

}  // namespace shmup::detail::net
