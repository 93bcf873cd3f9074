#pragma once

#include <shmup/online/transport.hpp>
