#include "network.hpp"

#include <algorithm>

#include <shmup/formats/file.hpp>

#ifdef DEMO_HAS_NET
#include <shmup/net.hpp>
#endif

namespace demo {

void Network::add_options(std::vector<Option>& options) {
    const std::vector<Option> added{{.name = "host",
                                     .value = flagged_.data(),
                                     .help = "Host an online match on this address",
                                     .placeholder = "ADDR:PORT"},
                                    {.name = "join",
                                     .value = &flagged_[1],
                                     .help = "Play in the match that is hosted there",
                                     .placeholder = "ADDR:PORT"},
                                    {.name = "watch",
                                     .value = &flagged_[2],
                                     .help = "Watch the match that is hosted there",
                                     .placeholder = "ADDR:PORT"},
                                    {.name = "password",
                                     .value = &password,
                                     .help = "The online match's password",
                                     .placeholder = "TEXT"},
                                    {.name = "identity",
                                     .value = &identity_file_,
                                     .help = "Keep this player's identity here, to rejoin after a restart",
                                     .placeholder = "FILE"},
                                    {.name = "lag",
                                     .value = &lag_,
                                     .help = "Hold back each packet that is sent, by these milliseconds",
                                     .high = 10'000},
                                    {.name = "loss",
                                     .value = &loss_,
                                     .help = "Throw away this percentage of the packets that are sent",
                                     .high = 100}};
    for (const Option& option : added) options.emplace_back(option).recorded = false;
}

bool Network::take_flags(const Flags& flags) {
    int asked = 0;
    for (std::size_t index = 0; index < flagged_.size(); ++index) {
        if (flagged_[index].empty()) continue;
        role = static_cast<Role>(index);
        address = flagged_[index];
        ++asked;
    }
    const std::string program = "shmup-" + flags.game;
    if (asked > 1) exit_with({"give only one of --host, --join and --watch", program});
    if (asked > 0 && (flags.replay || flags.loaded || flags.rollback_test))
        exit_with({"an online match does not take --replay, --load or --rollback-test", program});
    if (asked > 0 && role == Role::host && flags.ticks == 0)
        exit_with({"a host's --ticks must be at least 1", program});
    return asked > 0;
}

#ifdef DEMO_HAS_NET

bool Network::available() {
    return true;
}

shmup::Result<std::unique_ptr<shmup::OnlineTransport>> Network::open() {
    using shmup::UdpTransport;
    const bool keeps_identity = role == Role::join && !identity_file_.empty();
    if (keeps_identity && shmup::file_exists(identity_file_)) {
        const shmup::Result<std::string> kept = shmup::read_file(identity_file_);
        if (!kept) return shmup::failure(kept.error());
        identity_ = kept->substr(0, kept->find_first_of("\r\n"));
    }
    const shmup::UdpOptions options{.password = password,
                                    .identity = role == Role::join ? identity_ : "",
                                    .simulated_lag_ms = lag_,
                                    .simulated_loss = static_cast<float>(loss_) / 100};
    auto opened =
        role == Role::host ? UdpTransport::listen(address, options) : UdpTransport::connect(address, options);
    if (!opened) return shmup::failure(opened.error());
    if (role == Role::join) identity_ = opened->identity();
    if (keeps_identity) {
        const shmup::Result<void> written = shmup::write_file(identity_file_, identity_);
        if (!written) return shmup::failure(written.error());
    }
    if (role == Role::host) address = opened->address();  // The system may have chosen the port.
    return std::make_unique<UdpTransport>(std::move(*opened));
}

#else

bool Network::available() {
    return false;
}

shmup::Result<std::unique_ptr<shmup::OnlineTransport>> Network::open() {
    return shmup::failure({"this build has no online play"});
}

#endif

}  // namespace demo
