#pragma once

#include <array>
#include <memory>

#include <shmup/online/transport.hpp>

#include "flags.hpp"

namespace demo {

/// How a game reaches its peers, as its flags or its menus choose.
struct Network {
    enum class Role : std::uint8_t { host, join, watch };

    /// False in a build without libshmup::net, where `open` always fails.
    static bool available();

    /// Adds the flags of online play, which write to this object.
    void add_options(std::vector<Option>& options);
    /// Call it once they are read. Returns whether they ask for a match, and exits if they clash.
    bool take_flags(const Flags& flags);
    shmup::Result<std::unique_ptr<shmup::OnlineTransport>> open();

    Role role = Role::host;
    std::string address = "127.0.0.1:7777";
    std::string password;

private:
    std::array<std::string, 3> flagged_;  ///< The address that each role's flag gave.
    int lag_ = 0, loss_ = 0;
    std::string identity_file_;
    std::string identity_;  ///< Of the last join, so that the next one takes the same seat.
};

}  // namespace demo
