#pragma once

#include <shmup/online/engine.hpp>
#include <shmup/online/options.hpp>
#include <shmup/online/session.hpp>
#include <shmup/online/status.hpp>
#include <shmup/online/transport.hpp>
