#pragma once

// Needs libshmup::net, and so is not part of <shmup/shmup.hpp>.

#include <shmup/net/udp_transport.hpp>
